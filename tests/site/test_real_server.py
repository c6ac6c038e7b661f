"""That the limits stand in front of the server as `turtles serve` starts it."""

import socket

import httpx


def test_a_huge_body_is_refused_before_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=10) as wire:
        wire.sendall(b"POST /join/ HTTP/1.1\r\nHost: laptop.test\r\nContent-Length: 9000000000\r\n\r\n")
        assert wire.recv(12) == b"HTTP/1.1 413"


def test_odd_addresses_and_cookies_are_no_fault_of_the_server(server):
    paths = ["/static/%00", "/static/%2e%2e/manage.py", "/%ff%fe/", "/join/%00/", "/join/%ed%a0%80/", "/?%00"]
    with httpx.Client(base_url=server.url, trust_env=False) as stranger:
        answers = {path: stranger.get(path).status_code for path in paths}
        for value in ('"\\000aaaaaaaaaa"', "é" * 9, '"', "a" * 4000):
            names = ("sessionid", "turtle_browser", "csrftoken", "messages", "django_language")
            cookies = "; ".join(f"{name}={value}" for name in names).encode()
            for path in ("/", "/sign-in/", "/teach/"):
                answers[path, value] = stranger.get(path, headers={"Cookie": cookies}).status_code
    assert {what: status for what, status in answers.items() if status >= 500} == {}
