from tools.generate_rule_docs import EXAMPLES, PAGE, examples_text, page_text


def test_page_is_what_the_generator_writes():
    assert PAGE.read_text(encoding="utf-8") == page_text(), "run `python -m tools.generate_rule_docs`"


def test_the_examples_of_explain_are_what_the_generator_writes():
    assert EXAMPLES.read_text(encoding="utf-8") == examples_text(), "run `python -m tools.generate_rule_docs`"
