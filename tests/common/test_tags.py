import pytest
from django.template import Context, Template
from django.utils import translation

pytestmark = pytest.mark.quick


def test_what_is_unchanging_is_kept_for_each_language_and_holds_nothing_of_a_visitor():
    page = Template('{{ name }}: {% unchanging %}{% translate "Join" %}{{ name }}{% endunchanging %}')
    seen = []
    for language, name in [("en", "Sam"), ("es", "Jo"), ("en", "Kim")]:
        with translation.override(language):
            seen.append(page.render(Context({"name": name})))
    assert seen == ["Sam: Join", "Jo: Entrar", "Kim: Join"]
