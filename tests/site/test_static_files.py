import re

import httpx

from classrooms.common.assets import release


def test_a_pages_files_are_kept_for_good_and_any_other_address_is_checked_each_time(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as browser:
        linked = set(re.findall(r'"(/static/[^"#]+)', browser.get("/join/").text))
        assert len(linked) >= 3
        for path in linked:
            answer = browser.get(path)
            assert (answer.status_code, answer.headers["cache-control"]) == (
                200,
                "max-age=31536000, immutable",
            )
        # A page from before an upgrade still gets its pictures, and must not keep them.
        for path in ("/static/00000000/common/site.css", "/static/common/site.css"):
            answer = browser.get(path)
            assert (answer.headers["cache-control"], answer.headers["content-encoding"]) == (
                "no-cache",
                "gzip",
            )
            assert browser.get(path, headers={"If-None-Match": answer.headers["etag"]}).status_code == 304
        assert browser.get(f"/static/{release()}/common/none.css").status_code == 404
