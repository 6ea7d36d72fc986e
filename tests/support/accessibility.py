"""axe-core, run inside a page."""

from pathlib import Path

from tests.support.programs import skip_outside_ci

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
# Colours in the middle of a fade are not the ones that a player reads.
SETTLE = """() => Promise.allSettled(document.getAnimations()
    .filter((animation) => animation.playState === "running")
    .filter((animation) => animation.effect.getComputedTiming().endTime < Infinity)
    .map((animation) => animation.finished)).then(() => null)"""


def assert_accessible(page):
    """Fails with each rule that the page breaks, as it stands now, and where."""
    if not AXE.exists():
        skip_outside_ci("axe-core is not installed. Get it with: npm ci")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    page.evaluate(SETTLE)
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((all) => all.violations)")
    faults = [
        f"{rule['id']} at {node['target']}: {node['failureSummary']}"
        for rule in found
        for node in rule["nodes"]
    ]
    assert not faults, "\n".join(faults)
