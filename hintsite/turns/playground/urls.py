from django.urls import path

from hintsite.turns.playground import views

urlpatterns = [
    path("", views.page, name="playground"),
    path("say", views.Say.as_view()),
    path("answer", views.Answer.as_view()),
    path("edit/<str:id>", views.Edit.as_view()),
    path("react", views.React.as_view()),
    path("reset", views.Reset.as_view()),
]
