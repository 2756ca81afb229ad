"""A report as files that need nothing else."""

import codecs
import csv
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.http import HttpResponse
from django.template.loader import render_to_string

from agent.formulas import guard
from agent.wording import Language, localise

STYLES = ["console/reports/charts.css", "console/analyst/download.css"]


def as_html(report: dict[str, Any], language: Language) -> HttpResponse:
    styles = "".join(Path(str(finders.find(name))).read_text() for name in STYLES)
    context = {"report": localise(report, language), "language": language, "styles": styles}
    return _download(render_to_string("console/analyst/download.html", context), "html")


def as_csv(report: dict[str, Any], language: Language) -> HttpResponse:
    response = _download(codecs.BOM_UTF8, "csv")  # without the mark, Excel misreads Chinese
    csv.writer(response).writerows(
        [guard(cell) if isinstance(cell, str) else localise(cell, language) for cell in row]
        for row in report["spreadsheet"]
    )
    return response


def _download(content: str | bytes, kind: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="report.{kind}"'}
    return HttpResponse(content, f"text/{kind}; charset=utf-8", headers=headers)
