# SPDX-License-Identifier: GPL-3.0-or-later
"""A sample of results with something of everything, and a reader of its page."""

from functools import cache
from urllib.parse import urlencode

from reports.made_up import failed, library, results, row

STANDINGS = ("standard", "finalist", "candidate", None)
CIPHERS = [f"cipher-number-{number:03}" for number in range(6)]

# A line of a table is its cells by their headings, such as "AVR Cycles".
_READ_TABLE = """table => {
    const [titles, groups] = [...table.tHead.rows].reverse();
    const above = [...groups?.cells ?? []].flatMap(c => Array(c.colSpan).fill(c.textContent));
    const keys = [...titles.cells].map((c, at) => `${above[at] ?? ""} ${c.textContent}`.trim());
    const line = tr => Object.fromEntries([...tr.cells].map((c, at) => [keys[at], c.textContent]));
    return [...table.tBodies[0].rows].map(line);
}"""


@cache
def sample():
    drawn = library(len(CIPHERS), platforms=4, scenarios=("1c", "2c")).results
    evidence = {"vectors": 71, "longest_vector": 1264, "unchecked_instructions": 0}
    lookup = {"runs": 9, "variation": "lookup", "detail": "in sbox"}
    whole = {"Hash": {"cycles": 640, "stack": 9, "code": 9}}
    rows = [
        *drawn,
        # A twin, for a tie.
        *(r.model_copy(update={"cipher": "twin"}) for r in drawn if r.cipher == CIPHERS[0]),
        row("avr-only", 50_000, 300, 900, timing=lookup, evidence=evidence),
        row(
            "avr-only",
            90_000,
            300,
            1800,
            implementation="masked",
            shares=2,
            evidence=evidence | {"unchecked_instructions": 12},
            notes=["No vector reached line 7."],
        ),
        row("avr-only", 400_000, 300, 900, scenario="2c"),
        failed("avr-only", "fault", "write to flash in Finalize", platform="msp430"),
        row("untried", 100, verified=False),
        row("avr-only", scenario="0"),
        *(
            row(name, kind="hash", scenario="64", cycles={"total": 640}, functions=whole, code=code)
            for name, code in (("digest", 500), ("other-digest", 700))
        ),
    ]
    return results(
        *rows,
        kinds=[{"name": "aead", "noun": "cipher"}, {"name": "hash", "noun": "hash function"}],
        scenarios=[
            {"name": "1c", "associated_data_bytes": 25, "message_bytes": 75},
            {"name": "2c", "associated_data_bytes": 40, "message_bytes": 960},
            {"name": "0", "ranked": False},
            {"name": "64", "kind": "hash", "message_bytes": 64},
        ],
        ciphers=[
            {"name": name, "title": f"Number {number}", "standing": STANDINGS[number % 4]}
            | {"standing_note": f"Note {number}"}
            | {"sizes": {"key_bytes": 16 << number % 2, "tag_bytes": 16 if number % 3 else 8}}
            for number, name in enumerate(CIPHERS)
        ],
    )


class Reader:
    def __init__(self, page, address):
        self.page, self._trouble = page, []
        page.set_default_timeout(60_000)
        page.on("pageerror", self._trouble.append)
        page.on("console", lambda line: line.type == "error" and self._trouble.append(line.text))
        page.on("request", lambda r: r.url.startswith(address) or self._trouble.append(r.url))
        page.goto(address)

    def assert_no_trouble(self):
        trouble, self._trouble[:] = list(self._trouble), []
        assert trouble == []

    def go(self, **selection):
        """Follows a link within the page."""
        pairs = {name.replace("_", "-"): value for name, value in selection.items()}
        self.page.evaluate("hash => { location.hash = hash }", urlencode(pairs))

    def table(self, name):
        return self.page.eval_on_selector(f"#{name}-table", _READ_TABLE)

    def column(self, table, title):
        return [line[title] for line in self.table(table)]

    def text(self, selector):
        return " ".join(self.page.inner_text(selector).split())

    def click(self, name, within="body"):
        self.page.locator(within).get_by_role("button", name=name, exact=True).click()

    def marks(self, chart, selector, read="mark => mark.ariaLabel"):
        self.page.wait_for_selector("#charts[aria-busy=false]")
        return self.page.eval_on_selector_all(f"#chart-{chart} {selector}", f"m => m.map({read})")

    def download(self, label, within):
        with self.page.expect_download() as started:
            self.page.locator(f"{within} .download", has_text=label).first.click()
        return started.value.path().read_bytes()


def number(cell):
    return float(cell.replace(",", "").rstrip("%\N{MULTIPLICATION SIGN}")) if cell else None
