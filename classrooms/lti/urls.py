"""Routes for platforms, and for the pages about them."""

from django.urls import path

from classrooms.lti.views import courses, door, entering, platforms

urlpatterns = [
    path("lti/login/", door.login, name="lti-login"),
    path("lti/window/", door.window, name="lti-window"),
    path("lti/launch/", door.launch, name="lti-launch"),
    path("lti/keys/", door.keys, name="lti-keys"),
    path("lti/picked/<slug:secret>/", door.picked, name="lti-picked"),
    path("lti/enter/<slug:ticket>/", entering.enter, name="lti-enter"),
    path("lti/register/<slug:secret>/", platforms.register, name="lti-register"),
    path("teach/systems/", platforms.overview, name="lti-platforms"),
    path("teach/systems/<id:pk>/", platforms.platform, name="lti-platform"),
    path("teach/classes/<id:pk>/course/", courses.page, name="lti-course"),
    path("teach/seasons/<code:code>/send-marks/", courses.send_again, name="lti-send"),
]
