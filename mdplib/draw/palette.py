"""The course's colours, for light and dark pages."""

PAPER, INK, MUTED, GRID = "#ffffff", "#1f2933", "#5f6b7a", "#dde2e8"
BLUE, ACCENT = "#0072b2", "#c44f00"
GAIN, LOSS = "#007a5a", "#d45500"
# After Okabe and Ito's set for colour-blind readers. Colour is never the only cue here.
SERIES = ("#e69f00", BLUE, "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8c8c8c", "#9c9424")
DASHES = ("", "7 3", "2 3", "10 3 2 3")

_IN_THE_DARK = {
    PAPER: "#111111",
    INK: "#eceff3",
    MUTED: "#a3adba",
    GRID: "#343a42",
    BLUE: "#2f8fd6",
    ACCENT: "#ff9147",
    GAIN: "#3fc79b",
    LOSS: "#e8742a",
}


def colour_of(position: int) -> str:
    """A state keeps its colour from picture to picture."""
    return SERIES[position % len(SERIES)]


def dark_rules(scope: str) -> str:
    """CSS that recolours the drawings inside `scope` for a dark page."""
    return "".join(
        f'{scope} [{paint}="{light}"]{{{paint}:{dark}}}'
        for light, dark in _IN_THE_DARK.items()
        for paint in ("fill", "stroke")
    )
