# SPDX-License-Identifier: GPL-3.0-or-later
"""Markdown and MediaWiki."""

import re
from collections.abc import Callable, Iterable, Iterator

from aeadbench.export import details, sections
from aeadbench.export.table import Section, Table, one_line
from aeadbench.rank import Report

# Besides markup, what would turn into a link, an emoji, a list item or a rule.
_MARKDOWN = re.compile(r"[\\`*_\[\]|~$#!@]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=^\d)[.)](?= )")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_WIKI = re.compile(r"[&<>\[\]{}|'!=*#~_]|:(?=\S)|(?<=RFC) |(?<=ISBN) |(?<=PMID) ")


def markdown_text(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", one_line(text)).translate(_ENTITIES)


def wiki_text(text: str) -> str:
    return _WIKI.sub(lambda match: f"&#{ord(match[0])};", one_line(text))


def _markdown_table(table: Table) -> Iterator[str]:
    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    yield line(markdown_text(column.title) for column in table.columns)
    yield line("--:" if column.numeric else ":--" for column in table.columns)
    yield from map(line, table.marked_up(markdown_text, "**"))


def _markdown(section: Section) -> Iterator[str]:
    yield f"## {markdown_text(section.title)}"
    if section.table:
        yield "\n".join(_markdown_table(section.table))
    if section.notes:
        yield "\n".join(f"- {markdown_text(note)}" for note in section.notes)


def _wiki_table(table: Table) -> Iterator[str]:
    styles = ['style="text-align:right" | ' if c.numeric else "" for c in table.columns]
    # Sorting would part a group's rows from the row that names it.
    yield '{| class="wikitable"' if table.grouped else '{| class="wikitable sortable"'
    yield "! " + " !! ".join(wiki_text(column.title) for column in table.columns)
    for row in table.marked_up(wiki_text, "'''"):
        yield "|-"
        yield "| " + " || ".join(s + cell for s, cell in zip(styles, row, strict=True))
    yield "|}"


def _wiki(section: Section) -> Iterator[str]:
    yield f"== {wiki_text(section.title)} =="
    if section.table:
        yield "\n".join(_wiki_table(section.table))
    if section.notes:
        yield "\n".join(f"* {wiki_text(note)}" for note in section.notes)


def markdown(parts: Iterable[Section]) -> str:
    return "\n\n".join(block for part in parts for block in _markdown(part)) + "\n"


def mediawiki(parts: Iterable[Section]) -> str:
    return "\n\n".join(block for part in parts for block in _wiki(part)) + "\n"


def _files(
    report: Report, extension: str, render: Callable[[Iterable[Section]], str]
) -> dict[str, str]:
    documents = {"ranking": sections.document(report), "details": list(details.sections(report))}
    return {f"{name}.{extension}": render(parts) for name, parts in documents.items()}


def markdown_files(report: Report) -> dict[str, str]:
    return _files(report, "md", markdown)


def mediawiki_files(report: Report) -> dict[str, str]:
    return _files(report, "wiki", mediawiki)
