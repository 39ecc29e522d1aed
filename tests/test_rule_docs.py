from tools.generate_rule_docs import PAGE, page_text


def test_page_is_what_the_generator_writes():
    assert PAGE.read_text(encoding="utf-8") == page_text(), "run `python -m tools.generate_rule_docs`"
