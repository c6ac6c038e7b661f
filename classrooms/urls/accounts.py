"""Routes into and out of a teacher's account."""

from django.contrib.auth.views import LogoutView
from django.urls import path

from classrooms.views import accounts

urlpatterns = [
    path("setup/<slug:secret>/", accounts.first_account, name="first-account"),
    path("demo/<slug:secret>/", accounts.demo, name="demo"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
]
