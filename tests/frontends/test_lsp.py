import asyncio
import re
import sys

import pytest
import pytest_lsp
from lsprotocol import types

from .conftest import COMMAND
from .samples import CLEAN, ESCAPING_LOAD, LOAD, LOAD_FIXED, MAKER, MISMATCH, MODULE_MAKER, USER

EVERYWHERE = types.Range(types.Position(0, 0), types.Position(99, 0))


@pytest_lsp.fixture(config=pytest_lsp.ClientServerConfig(server_command=[*COMMAND, "--lsp"]))
async def client(lsp_client: pytest_lsp.LanguageClient, project):
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    await lsp_client.initialize_session(types.InitializeParams(capabilities, root_uri=project.as_uri()))
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def uri(project):
    return (project / "my models" / "é.py").as_uri()


async def published(client, uri):
    await asyncio.wait_for(client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS), 120)
    return list(client.diagnostics[uri])


async def opened(client, uri, text):
    client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "python", 1, text)))
    return await published(client, uri)


def type_in(client, uri, text):
    change = types.TextDocumentContentChangeWholeDocument(text)
    document = types.VersionedTextDocumentIdentifier(version=2, uri=uri)
    client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))


async def actions(client, uri, kind, selection=EVERYWHERE):
    context = types.CodeActionContext(diagnostics=[], only=[kind])
    params = types.CodeActionParams(types.TextDocumentIdentifier(uri), selection, context)
    return list(await client.text_document_code_action_async(params))


def applied(text, action):
    """As an editor does it: in UTF-16 units, with lines that a form feed does not end."""
    lines = [line.encode("utf-16-le") for line in re.split(r"(?<=\n)", text)]
    data = b"".join(lines)
    (edits,) = action.edit.changes.values()
    for edit in sorted(edits, key=lambda edit: edit.range.start, reverse=True):
        start, end = (sum(map(len, lines[: at.line])) + 2 * at.character for at in (edit.range.start, edit.range.end))
        data = data[:start] + edit.new_text.encode("utf-16-le") + data[end:]
    return data.decode("utf-16-le")


async def test_diagnostics_follow_unsaved_text(client, uri):
    (diagnostic,) = await opened(client, uri, LOAD)
    assert (diagnostic.code, diagnostic.source) == ("TDL301", "torchdevlint")
    assert diagnostic.range.start == types.Position(3, 22)
    type_in(client, uri, "import torch\ndef f(")
    assert [each.code for each in await published(client, uri)] == ["TDL001"]
    client.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri)))
    assert await published(client, uri) == []


async def test_the_cause_is_related_information_even_in_another_file(client, write, project):
    maker = write("maker.py", MAKER)
    (diagnostic,) = await opened(client, (project / "user.py").as_uri(), MISMATCH)
    causes = [(each.location.uri, each.location.range.start) for each in diagnostic.related_information]
    assert (maker.as_uri(), types.Position(4, 11)) in causes


async def test_saving_an_import_checks_its_users_again(client, write, project):
    maker, user = write("maker.py", MAKER), (project / "user.py").as_uri()
    assert len(await opened(client, user, USER)) == 1
    write("maker.py", MODULE_MAKER)
    client.text_document_did_save(types.DidSaveTextDocumentParams(types.TextDocumentIdentifier(maker.as_uri())))
    assert await published(client, user) == []


async def test_a_quick_fix_lands_right_after_form_feeds_and_wide_characters(client, uri):
    def awkward(text):
        return "\ufeff# \x0c \u2028\r\n" + text.replace("model.load", "s = '😀'; model.load")

    await opened(client, uri, CLEAN)
    type_in(client, uri, awkward(LOAD))
    (action,) = await actions(client, uri, "quickfix")
    assert action.is_preferred
    assert applied(awkward(LOAD), action) == awkward(LOAD_FIXED)
    assert await actions(client, uri, "quickfix", types.Range(types.Position(3, 0), types.Position(3, 0))) == []


async def test_fix_all_applies_the_safe_fixes_only(client, uri):
    text = LOAD * 2 + ESCAPING_LOAD
    await opened(client, uri, text)
    quick_fixes = await actions(client, uri, "quickfix")
    assert [action.title.endswith("(unsafe)") for action in quick_fixes] == [False, False, True]
    (action,) = await actions(client, uri, "source.fixAll")
    assert action.kind == "source.fixAll.torchdevlint"
    assert applied(text, action) == LOAD_FIXED * 2 + ESCAPING_LOAD


async def test_settings_apply_without_a_restart_even_to_an_untitled_buffer(client, write):
    write("pyproject.toml", '[tool.torchdevlint]\nignor = ["TDL301"]')
    (diagnostic,) = await opened(client, "untitled:Untitled-1", LOAD)
    assert "did you mean `ignore`?" in diagnostic.message
    write("pyproject.toml", '[tool.torchdevlint]\nignore = ["TDL301"]')
    type_in(client, "untitled:Untitled-1", LOAD)
    assert await published(client, "untitled:Untitled-1") == []


def test_without_the_extra_the_error_says_what_to_install(lint, monkeypatch):
    monkeypatch.delitem(sys.modules, "torchdevlint.lsp", raising=False)
    monkeypatch.setitem(sys.modules, "pygls.lsp.server", None)
    result = lint("--lsp")
    assert result.status == 2
    assert "pip install pygls" in result.err
