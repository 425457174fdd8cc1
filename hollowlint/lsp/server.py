"""The protocol's requests and notifications."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from hollowlint import __version__
from hollowlint.lsp import terms
from hollowlint.lsp.analysis import Analysis
from hollowlint.lsp.books import Books
from hollowlint.lsp.findings import FIX_ALL, SOURCE, code_actions

T = TypeVar("T")
_Edit = types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams | types.DidCloseTextDocumentParams
_AtCursor = types.HoverParams | types.DefinitionParams | types.ReferenceParams

# Whole texts, since pygls applies a partial change by Python's idea of a line, which a form feed also ends.
server = LanguageServer(SOURCE, __version__, types.TextDocumentSyncKind.Full)
books = Books(server)


@server.feature(types.INITIALIZED)
def ask_for_file_events(params: types.InitializedParams) -> None:
    workspace = server.client_capabilities.workspace
    if workspace and workspace.did_change_watched_files and workspace.did_change_watched_files.dynamic_registration:
        options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher("**/*")])
        registration = types.Registration(SOURCE, types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(types.RegistrationParams([registration]))


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def edited(params: _Edit) -> None:
    books.refresh(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def saved(params: types.DidSaveTextDocumentParams) -> None:
    books.refresh()


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def changed_on_disk(params: types.DidChangeWatchedFilesParams) -> None:
    if any(map(books.may_be_changed_by, params.changes)):
        books.refresh()


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix, FIX_ALL]))
async def code_action(params: types.CodeActionParams) -> list[types.CodeAction]:
    actions = await books.ask(
        params.text_document.uri, lambda analysis, path: list(code_actions(analysis, path, params.range))
    )
    wanted = tuple(params.context.only or [""])
    return [action for action in actions or [] if (action.kind or "").startswith(wanted)]


@server.feature(types.TEXT_DOCUMENT_HOVER)
async def hover(params: types.HoverParams) -> types.Hover | None:
    return await _about_the_term(params, terms.hover)


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
async def definition(params: types.DefinitionParams) -> types.Location | None:
    return await _about_the_term(params, terms.definition)


@server.feature(types.TEXT_DOCUMENT_REFERENCES)
async def references(params: types.ReferenceParams) -> list[types.Location] | None:
    return await _about_the_term(params, partial(terms.references, with_definition=params.context.include_declaration))


async def _about_the_term(params: _AtCursor, answer: Callable[[Analysis, terms.Term], T]) -> T | None:
    def question(analysis: Analysis, path: str) -> T | None:
        term = terms.term_at(analysis, path, params.position)
        return answer(analysis, term) if term else None

    return await books.ask(params.text_document.uri, question)
