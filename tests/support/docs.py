"""Reads the code blocks of the docs, so that tests can follow them as they are written."""

import re
import shlex

from tests.support import ROOT


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def commands(page):
    """The arguments of each line of that page that calls bythebook."""
    lines = (line.partition("&&")[0] for block in blocks(page, "sh") for line in block.splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("bythebook ")]
