"""`solve` uses freed memory again."""

import platform
import subprocess
import sys

import pytest

PROGRAM = """
import resource, sys
from glyph_photo.cli.jobs.allocator import reuse_memory

if sys.argv[1] == "reuse":
    reuse_memory()
before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
for _ in range(10):
    picture = bytearray(48_000_000)
    del picture
print(resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before)
"""


def new_pages(way):
    return int(subprocess.check_output([sys.executable, "-c", PROGRAM, way]))


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc can be told to")
def test_a_freed_picture_serves_for_the_next():
    assert new_pages("reuse") < new_pages("plain") / 2
