"""Draws comment.png and report.png from a real run: a bad change to the example, with the local judge.

Usage: python docs/images/make_pictures.py [REPORT_FOLDER]

With a folder, it draws that run instead. Needs Chromium on PATH, and an emoji font.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from markdown_it import MarkdownIt
from playwright.sync_api import sync_playwright

from ragcheck.files.git import git
from ragcheck.report.folder import read_result
from ragcheck.report.markdown import render_markdown
from ragcheck.report.wording import cases_at_fault

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
GOOD = "write(question, sections) if sections"
BAD = 'write(question, sections).replace("30 days", "90 days") if sections'
COMMENT_PAGE = """<!doctype html><meta charset="utf-8"><style>
body { margin: 0; padding: 12px; font: 14px/1.5 "Noto Sans", sans-serif; color: #1f2328; background: #fff }
article { border: 1px solid #d1d9e0; border-radius: 6px }
header { padding: 8px 16px; color: #59636e; background: #f6f8fa; border-bottom: 1px solid #d1d9e0 }
header b { color: #1f2328 } main { padding: 16px 16px 0 } main > * { margin: 0 0 16px }
h3 { font-size: 17.5px; line-height: 1.25 } h3, h4, th, strong { font-weight: 600 }
table { border-collapse: collapse } th, td { padding: 6px 13px; border: 1px solid #d1d9e0 }
tr:nth-child(2n), pre { background: #f6f8fa } pre { padding: 16px; border-radius: 6px }
code { padding: .2em .4em; font: 85%% "Liberation Mono"; background: #eff1f3; border-radius: 6px }
pre code { padding: 0; background: none }
</style><article><header><b>github-actions</b> commented</header><main>%s</main></article>"""


def run_a_bad_change(folder: Path) -> Path:
    def commit() -> None:
        git(folder, "add", "--all")
        git(
            folder, "-c", "user.name=example", "-c", "user.email=example@localhost", "commit", "-m", "example"
        )

    for name in ("examples", "golden"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("baseline.json", "__py*"))
    shutil.copy(ROOT / "ragcheck.yaml", folder)
    git(folder, "init")
    subprocess.run([sys.executable, "-m", "ragcheck", "baseline"], cwd=folder, check=True)
    commit()
    app = folder / "examples/support_desk/app.py"
    app.write_text(app.read_text(encoding="utf-8").replace(GOOD, BAD), encoding="utf-8")
    commit()
    if (
        subprocess.run(
            [sys.executable, "-m", "ragcheck", "run", "--base-ref", "HEAD^"], cwd=folder
        ).returncode
        != 1
    ):
        sys.exit("The bad change did not fail the gate.")
    return folder / "ragcheck-report"


def draw(report: Path) -> None:
    result = read_result(report)
    comment = MarkdownIt("commonmark").enable("table").render(render_markdown(result))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 860, "height": 600}, device_scale_factor=1.5)
        page.set_content(COMMENT_PAGE % comment)
        # Down to the end of the worst case.
        bottom = page.locator("h4 + table").evaluate("table => table.getBoundingClientRect().bottom") + 12
        top = {"x": 0, "y": 0, "width": 860, "height": bottom}
        page.screenshot(path=HERE / "comment.png", full_page=True, clip=top)

        page.set_viewport_size({"width": 1280, "height": 645})
        page.goto(f"{(report / 'report.html').resolve().as_uri()}#case={cases_at_fault(result)[0].id}")
        page.locator("a.sentence:has(mark)").first.click()
        page.screenshot(path=HERE / "report.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        draw(Path(sys.argv[1]) if sys.argv[1:] else run_a_bad_change(Path(scratch)))
