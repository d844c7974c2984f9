from django.contrib import admin
from django.contrib.admin.views.decorators import staff_member_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from hintsite.staff.home.attention import tasks_for
from hintsite.staff.home.first_steps import first_steps


@never_cache
@staff_member_required
def home(request: HttpRequest) -> HttpResponse:
    url = request.build_absolute_uri("/").rstrip("/")
    context = {
        "title": "Welcome",
        "tasks": tasks_for(request.user, timezone.now()),
        "steps": first_steps(url) if request.user.has_perm("capabilities.change_hint") else None,
    }
    return render(request, "home/page.html", admin.site.each_context(request) | context)
