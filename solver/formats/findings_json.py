"""Proofing's findings, to and from JSON values."""

from __future__ import annotations

from ..model.solution import Finding
from .json_fields import Json, expect, expect_list, expect_object, expect_position


def finding_to_json(finding: Finding) -> Json:
    return {
        "kind": finding.kind,
        "word": finding.word,
        "cells": finding.cells,
        "message": finding.message,
        "doubtful": finding.doubtful,
        "changes": [{"cell": cell, "letter": letter} for cell, letter in finding.changes],
    }


def finding_from_json(value: object) -> Finding:
    data = expect_object(value, "a finding")
    changes = (expect_object(c, "changes") for c in expect_list(data.get("changes"), "changes"))
    return Finding(
        kind=expect(data.get("kind"), str, "kind"),
        word=expect(data.get("word"), str, "word"),
        cells=tuple(expect_position(at, "cells") for at in expect_list(data.get("cells"), "cells")),
        message=expect(data.get("message"), str, "message"),
        doubtful=expect(data.get("doubtful"), bool, "doubtful"),
        changes=tuple(
            (
                expect_position(change.get("cell"), "cell"),
                expect(change.get("letter"), str, "letter"),
            )
            for change in changes
        ),
    )
