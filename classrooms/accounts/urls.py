"""Routes into and out of a teacher's account, and a substitute's link."""

from django.contrib.auth.views import LogoutView
from django.urls import path

from classrooms.accounts.views import accounts, passwords, substitutes

urlpatterns = [
    path("setup/<slug:secret>/", accounts.first_account, name="first-account"),
    path("invitation/<slug:secret>/", accounts.invitation, name="invitation"),
    path("reset/<slug:secret>/", passwords.reset, name="reset"),
    path("demo/<slug:secret>/", accounts.demo, name="demo"),
    path("substitute/<slug:secret>/", substitutes.enter, name="substitute"),
    path("sign-up/", accounts.sign_up, name="sign-up"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("teach/account/", passwords.account, name="account"),
    path("teach/seasons/<code:code>/substitute/", substitutes.panel, name="substitute-link"),
    path("teach/seasons/<code:code>/substitute/withdraw/", substitutes.withdraw, name="withdraw-substitute"),
]
