"""Whether a page's controls fit the screen and a finger, and what axe-core finds."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
# A list that has just moved is faint while it fades in. That can begin mid-run, so it looks twice.
FINDINGS = """async () => {
    const look = async () => {
        for (const each of document.getAnimations())
            if (each.effect.getComputedTiming().endTime < Infinity) each.finish();
        return (await axe.run({ resultTypes: ["violations"] })).violations
            .filter(({ impact }) => impact === "serious" || impact === "critical")
            .map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html.slice(0, 90))}`);
    };
    return (await look()).length ? look() : [];
}"""
MISFITS = """(selector) => [...document.querySelectorAll(selector)].filter((control) => {
    const { left, top, right, bottom, width, height } = control.getBoundingClientRect();
    const isOutside = left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5;
    return width > 0 && (isOutside || width < 43.9 || height < 43.9);
}).map((control) => control.outerHTML.slice(0, 90))"""


async def looks_right(page, controls):
    assert await page.evaluate(MISFITS, controls) == []
    if AXE.exists():
        await page.evaluate(AXE.read_text("utf-8") + "; null")
        findings = await page.evaluate(FINDINGS)
        assert findings == [], findings
