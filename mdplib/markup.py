"""The boxed notes in which errors, checks and hints are shown."""

from html import escape


def note(heading: str, lines: list[str], colour: str) -> str:
    """HTML for a note whose first line follows the heading. Backticks mark code."""
    body = "<br>".join(map(_with_code, lines))
    style = f"border-left:4px solid {colour}; padding:4px 10px; line-height:1.6"
    # The classes stop Jupyter from reading the text between two dollar signs as mathematics.
    plain = "tex2jax_ignore mathjax_ignore"
    return f'<div class="{plain}" style="{style}"><b>{escape(heading)}</b> {body}</div>'


def _with_code(line: str) -> str:
    parts = escape(line).split("`")
    return "".join(f"<code>{part}</code>" if n % 2 else part for n, part in enumerate(parts))
