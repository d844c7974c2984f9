from django.urls import path

from metrics.dashboard import views

urlpatterns = [
    path("", views.dashboard, name="metrics"),
    path("<slug:table>.csv", views.download, name="metrics-download"),
]
