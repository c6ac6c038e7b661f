"""Routes that need no account."""

from django.urls import path

from classrooms.home_range.views import tutorial
from classrooms.views import home, home_range, joining, play, practice

urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", home.health, name="health"),
    path("check/", home.check, name="check"),
    path("tutorial/", tutorial.tutorial, name="tutorial"),
    path("join/", joining.join, name="join"),
    path("join/<str:code>/", joining.join, name="join"),
    path("join/<code:code>/wait/", joining.wait, name="wait"),
    path("class/<slug:key>/", joining.class_link, name="class-link"),
    path("practice/", practice.start, name="practice"),
    path("practice/preview/", practice.preview, name="practice-preview"),
    path("play/<code:code>/", play.page, name="play"),
    path("play/<code:code>/sign-off/", joining.sign_off, name="sign-off"),
    path("play/<code:code>/view/", play.view, name="play-view"),
    path("play/<code:code>/move/", play.move, name="move"),
    path("play/<code:code>/hatch/", play.hatch, name="hatch"),
    path("play/<code:code>/back/", play.back, name="back"),
    path("play/<code:code>/again/", play.try_again, name="try-again"),
    path("play/<code:code>/go-on/", play.go_on, name="go-on"),
    path("play/<code:code>/catch-up/", play.catch_up, name="catch-up"),
    path("play/<code:code>/rematch/", play.rematch, name="rematch"),
    path("play/<code:code>/follow/", play.follow, name="follow"),
    path("play/<code:code>/practise/", practice.another_deck, name="another-deck"),
    path("play/<code:code>/rules/", home_range.rules, name="play-rules"),
    path("play/<code:code>/map/", home_range.map_in_words, name="play-map"),
    path("play/<code:code>/last-design/", home_range.last_design, name="last-design"),
]
