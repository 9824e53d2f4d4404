"""Pasted Markdown as plain text and cells. markdown-it-py is imported when it is first needed."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

_MARKS = frozenset("*_`[\\<&")
_MAX_LINE = 5000  # longer than any row or name, so the reader will refuse it as it stands
# Any other word in angle brackets is the writer's own, as in `<name> attacks`.
_STYLE_TAGS = frozenset({"b", "i", "u", "em", "strong", "small", "span", "mark"})


def plain_text(line: str) -> str:
    """The words of one line, without its links, emphasis, code marks and escapes.

    >>> plain_text("*Orc* and [Elf](elf.md), HD 2*, 2*3*4")
    'Orc and Elf, HD 2*, 2*3*4'
    """
    if _MARKS.isdisjoint(line) or len(line) > _MAX_LINE:
        return line
    return _without_markup(line)


@lru_cache(maxsize=2048)  # a paste is read again at every keystroke
def _without_markup(line: str) -> str:
    return "".join(_token_texts(_parser().parseInline(line)))


def pipe_cells(line: str) -> list[str]:
    """The cells of one row of a pipe table, with their markup. No heading or rule is needed.

    >>> pipe_cells("| 1 | **Rats** |")
    ['1', '**Rats**']
    """
    # The library's whole-table rule would drop, in silence, any cell past the heading's last.
    from markdown_it.rules_block.table import escapedSplit

    cells = [cell.strip() for cell in escapedSplit(line.strip().removeprefix("|"))]
    return cells if cells[-1] else cells[:-1]


def heading_lines(lines: Sequence[str]) -> list[int]:
    """The number, from 1, of each line that heads a pipe table: it has a rule under it."""
    found = []
    for number, (line, below) in enumerate(pairwise(lines), 1):
        if "|" in line and "-" in below and not below.strip("|-: \t"):
            tokens = _parser().parse(f"{line.strip()}\n{below.strip()}")
            if tokens[0].type == "table_open":
                found.append(number)
    return found


def _token_texts(tokens: Sequence["Token"]) -> Iterator[str]:
    for token in tokens:
        if token.children is not None:
            yield from _token_texts(token.children)
        elif token.type == "html_inline":
            tag = token.content.strip("</> ").partition(" ")[0].lower()
            yield " " if tag == "br" else "" if tag in _STYLE_TAGS else token.content
        else:
            yield " " if token.type.endswith("break") else token.content


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").enable("table")
    parser.inline.ruler.before("emphasis", "times_sign", _read_times_sign)
    parser.inline.ruler.before("link", "wiki_link", _read_wiki_link)
    return parser


def _read_times_sign(state: "StateInline", silent: bool) -> bool:
    """Keep the stars of `1d6*10 gp, 2d6*10 sp`, which CommonMark takes for emphasis."""
    before, after = state.src[state.pos - 1 : state.pos], state.src[state.pos + 1 : state.pos + 2]
    if state.src[state.pos] != "*" or not before.isalnum() or not (after.isalnum() or after == "("):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _read_wiki_link(state: "StateInline", silent: bool) -> bool:
    """Read a notebook's `[[Elf]]` or `[[people/elf|Elf]]` as `Elf`."""
    if not state.src.startswith("[[", state.pos):
        return False
    end = state.src.find("]]", state.pos, state.posMax)
    if end < 0:
        return False
    if not silent:
        state.pending += state.src[state.pos + 2 : end].rpartition("|")[2]
    state.pos = end + 2
    return True
