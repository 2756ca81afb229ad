from axe_playwright_python.sync_playwright import Axe

SERIOUS = ("serious", "critical")


def serious_faults(page):
    """What axe-core finds on the page as it stands. Use it as `assert serious_faults(page) == []`."""
    # A colour that is still fading in would be measured half way.
    page.evaluate(
        "() => document.getAnimations().filter(a => a.effect.getTiming().iterations < Infinity)"
        ".forEach(a => a.finish())"
    )
    return [
        f"{fault['id']}: {node['html'][:200]} ({node['failureSummary'].splitlines()[-1].strip()})"
        for fault in Axe().run(page).response["violations"]
        if fault["impact"] in SERIOUS
        for node in fault["nodes"]
    ]
