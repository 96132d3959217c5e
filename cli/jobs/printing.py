"""The last step of `solve` and `correct`: print the answers and the warnings."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ...solver.model.solution import Solution
from ..exit_codes import PROOF_FAILED
from ..terminal import checks, console, summary
from ..terminal.advice import explained
from ..terminal.console import Span
from .inputs import Loaded
from .job import Job
from .outputs import OutputWriter
from .steps import split_asked_words
from .suggestions import correct_command


def print_results(job: Job, loaded: Loaded, files: OutputWriter) -> int:
    """Print the answers, whatever became of the files, and return the exit code.

    The files are written before this prints, so that a closed pipe cannot prevent them.
    """
    for notice in dict.fromkeys(files.notices):
        console.warn(notice)
    solutions = loaded.document.solutions
    options = split_asked_words(job.draw_options, solutions)
    unmatched = list(checks.unmatched(solutions, options))
    if job.as_json:
        console.write_json(loaded.document.to_json(Path()))
        _note_what_json_does_not_say(solutions, unmatched)
    else:
        command = correct_command(job, loaded, files.paths)
        may_be_foreign = loaded.kind == "picture" or solutions[0].puzzle.lang != "en"
        show_detected_language = may_be_foreign and job.read_options.lang == "auto"
        console.show(
            summary.describe(solutions, options, job.print_all, command, show_detected_language)
        )
        console.show([line] for sentence in unmatched for line in ("", sentence))
    # The summary has its own line about a missing list.
    already_said = () if job.as_json else ("no-list",)
    hide_answers = bool(options.show or options.hint)
    for warning in checks.concern_lines(solutions, already_said, hide_answers):
        console.warn(warning)
    if files.paths:
        if console.is_terminal_output():
            console.note()
        console.note("Wrote ", Span(", ".join(map(str, files.paths)), bold=True))
    for failure in files.failures.values():
        console.error(explained(failure))
    codes = [failure.exit_code for failure in files.failures.values()]
    has_faults = any(solution.findings or solution.unchecked for solution in solutions)
    return max(codes, default=PROOF_FAILED if has_faults else 0)


def _note_what_json_does_not_say(solutions: Sequence[Solution], unmatched: Sequence[str]) -> None:
    for sentence in unmatched:
        console.warn(sentence)
    if any(solution.unchecked for solution in solutions):
        console.warn("Proofing could not check all of this page.")
    for dictionary in dict.fromkeys(s.dictionary for s in solutions if s.dictionary):
        console.note(f"The words come from {summary.dictionary_name(dictionary)}.")
