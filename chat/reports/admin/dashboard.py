from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from chat.admin.base import SinglePage
from chat.admin.showing import whole_number
from chat.reports.figures import Figures
from chat.reports.models import Dashboard

PERIODS = (7, 30, 90)


@admin.register(Dashboard)
class DashboardAdmin(SinglePage):
    def page(self, request: HttpRequest) -> HttpResponse:
        days = whole_number(request.GET.get("days", ""))
        figures = Figures(days if days in PERIODS else 30)
        return self.render(
            request,
            "admin/reports/dashboard.html",
            periods=PERIODS,
            days=figures.days,
            conversations=figures.conversations(),
            approvals=figures.approvals(),
            ratings=figures.ratings(),
            tokens=figures.tokens(),
            losses=figures.losses(),
        )
