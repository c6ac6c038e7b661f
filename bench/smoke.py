"""A short life of a site, on whatever system and versions run this: python -m bench.smoke

A class plays a season on the real server. Its teacher gets a chart and an export, and the data is backed up
and restored. `.ci/try-lowest` and `bench/wine` both end with it.
"""

import asyncio
import html
import io
import platform
import random
import re
import tempfile
import zipfile
from pathlib import Path

import httpx

from bench.classroom.browser import Browser
from bench.classroom.server import Server, environment, turtles
from bench.classroom.student import Student
from bench.classroom.teacher import Teacher

STUDENTS = 5


async def play(server: Server, code: str, teacher_path: str) -> dict[str, str]:
    """Gives the teacher's cookies."""
    async with asyncio.timeout(180), asyncio.TaskGroup() as tasks:
        teacher = Teacher(Browser(server.port), tasks, random.Random(0))
        students = [Student(Browser(server.port), tasks, random.Random(n)) for n in range(STUDENTS)]
        await teacher.open(teacher_path)
        for number, student in enumerate(students):
            await student.join(code, f"Łucja {'ABCDEFGH'[number]}")
        await teacher.start()
        await asyncio.gather(*(student.play(0.1) for student in students))
        assert all(student.sockets_opened for student in students), "a student had no websocket"
        for page in (teacher, *students):
            page.close()
    return teacher.browser.cookies


def review(server: Server, code: str, cookies: dict[str, str]) -> None:
    with httpx.Client(base_url=server.url, cookies=cookies, trust_env=False, timeout=180) as client:
        page = client.get(f"/teach/seasons/{code}/review/").raise_for_status().text
        chart = html.unescape(re.findall(r'"(/[^"]+\.png[^"]*)"', page)[0])
        assert client.get(chart).content.startswith(b"\x89PNG")
        export = zipfile.ZipFile(io.BytesIO(client.get("/teach/data/export/").raise_for_status().content))
    files = {Path(name).name: export.read(name) for name in export.namelist()}
    assert files["turtles.csv"].decode().count("Łucja") == STUDENTS
    assert files["workbook.xlsx"].startswith(b"PK")


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="turtles-smoke-", ignore_cleanup_errors=True) as folder:
        backup = str(Path(folder, "Łukasz.turtles"))
        with Server(folder) as server:
            demo = server.demo("--bots", "2", "--seed", "smoke", "--settings", '{"calls": 4, "lives": 5}')
            review(server, demo["code"], asyncio.run(play(server, demo["code"], demo["teacher_path"])))
            second = turtles("serve", "--host", "127.0.0.1", "--port", str(server.port), env=server.env)
            assert "already in use" in second.stderr, second.stderr
            saved = turtles("backup", backup, env=server.env)
            assert "Łukasz.turtles" in saved.stdout, saved.stderr
        assert "Traceback" not in server.output(), server.output()
        restored = turtles("restore", backup, env=environment(Path(folder, "restored")))
        assert "Seasons: 1." in restored.stdout, restored.stderr
    print(
        f"Played, exported, backed up and restored on {platform.system()}, Python {platform.python_version()}"
    )


if __name__ == "__main__":
    main()
