"""Reads TypeScript, Go, Rust, Java and Kotlin with tree-sitter, which the `code` extra installs."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from pytest_spancheck.authoring.generating.definition import (
    LONGEST_ANCHOR,
    Definition,
    Extent,
    Part,
    summary_extent,
)
from pytest_spancheck.corpus.document import Document, DocumentError

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

# The grammars name their nodes alike, or else so differently that one table serves them all.
_FUNCTIONS = {
    "function_declaration",
    "function_item",
    "function_signature_item",
    "generator_function_declaration",
    "method_declaration",
    "method_definition",
}
_TYPES = {
    "abstract_class_declaration": "class",
    "class_declaration": "class",
    "enum_declaration": "enum",
    "enum_item": "enum",
    "interface_declaration": "interface",
    "object_declaration": "object",
    "record_declaration": "record",
    "struct_item": "struct",
    "trait_item": "trait",
    "type_alias_declaration": "type",
    "type_spec": "type",
}
_VARIABLES = {
    "const_item",
    "const_spec",
    "property_declaration",
    "public_field_definition",
    "static_item",
    "var_spec",
    "variable_declarator",
}
_WRAPPERS = {
    "const_declaration",
    "export_statement",
    "field_declaration",
    "lexical_declaration",
    "type_declaration",
    "var_declaration",
}
_BODIES = {"class_body", "enum_class_body", "function_body"}
_LITERAL = re.compile(r"""-?\d[\w.]*|true|false|"[^"\n]*"|'[^'\n]*'""")
_ERROR = re.compile(r"\bthrow\b|\b[eE]rr[A-Z]|\bpanic!?\(|\bErr\(|\bbail!|\berrors\.New\(|\bErrorf\(")
_DEEPEST = 40


def read_tree(document: Document, language: str) -> list[Definition]:
    """A source file's definitions, outside function bodies."""
    if language == "typescript" and not document.name.endswith("ts"):
        language = "tsx"
    try:
        parser = _parser(language)
    except ImportError:
        raise DocumentError(
            f"{document.name} needs a parser. Install it with: pip install 'pytest-spancheck[code]'"
        ) from None
    source = _Source(document)
    return list(source.definitions(parser.parse(source.encoded).root_node, "", 0))


@cache
def _parser(language: str) -> "Parser":
    from tree_sitter import Language, Parser

    if language in ("typescript", "tsx"):
        return Parser(Language(getattr(import_module("tree_sitter_typescript"), f"language_{language}")()))
    return Parser(Language(import_module(f"tree_sitter_{language}").language()))


class _Source:
    def __init__(self, document: Document) -> None:
        self._name, self._text = document.name, document.text
        self.encoded = self._text.encode()
        widths = () if self._text.isascii() else (len(char.encode()) for char in self._text)
        self._byte_starts = [0, *accumulate(widths)]

    def definitions(self, parent: "Node", owner: str, depth: int) -> Iterator[Definition]:
        for node in parent.named_children if depth < _DEEPEST else ():
            name = self._source(_name_of(node))
            if node.type in _FUNCTIONS and name:
                yield self._function(node, node, name, self._receiver(node) or owner)
            elif node.type in _VARIABLES and name:
                yield from self._variable(node, name, owner)
            elif node.type in _TYPES and name:
                head = self._signature(node, node)
                yield Definition(self._name, _TYPES[node.type], name, owner, head, head, self._summary(node))
                yield from self.definitions(node, name, depth + 1)
            elif node.type == "impl_item":
                implemented = self._source(node.child_by_field_name("type")).partition("<")[0]
                yield from self.definitions(node, implemented, depth + 1)
            elif not (node.type == "mod_item" and name == "tests") and not node.type.endswith("expression"):
                yield from self.definitions(node, owner, depth + 1)

    def _variable(self, node: "Node", name: str, owner: str) -> Iterator[Definition]:
        value = node.child_by_field_name("value") or node.named_children[-1]
        if value.type in ("arrow_function", "function_expression"):
            yield self._function(node, value, name, owner)
        elif _LITERAL.fullmatch(literal := self._source(value)):
            extent = self._extent(_outermost(node))[0], self._extent(value)[1]
            yield Definition(
                self._name, "constant", name, owner, extent, extent, self._summary(node), literal
            )

    def _function(self, node: "Node", function: "Node", name: str, owner: str) -> Definition:
        signature = self._signature(node, function)
        defaults: list[Part] = []
        calls, guards = [], []
        pending = [function]
        while pending:
            inner = pending.pop()
            children = inner.named_children
            pending += children
            if inner.type in ("call_expression", "method_invocation"):
                callee = self._source(inner.child_by_field_name("name") or children[0])
                calls.append(Part(re.split(r"\W", callee[-100:])[-1], self._extent(inner)))
            elif inner.type in ("if_statement", "if_expression"):
                if inner.end_byte - inner.start_byte <= LONGEST_ANCHOR and _ERROR.search(self._source(inner)):
                    guards.append(self._extent(inner))
            elif inner.type.endswith("parameters") and inner.parent == function:
                defaults += self._defaults(inner)
        return Definition(
            self._name,
            "method" if owner else "function",
            name,
            owner,
            (signature[0], self._extent(function)[1]),
            signature,
            self._summary(node),
            defaults=tuple(defaults),
            calls=tuple(calls),
            guards=tuple(guards),
        )

    def _defaults(self, parameters: "Node") -> Iterator[Part]:
        for parameter, following in pairwise([*parameters.named_children, parameters]):
            # Kotlin's grammar puts a default after its parameter, and TypeScript's inside it.
            value = following if parameter.type == "parameter" else parameter.child_by_field_name("value")
            name = (
                self._source(parameter.child_by_field_name("pattern") or parameter.named_child(0))
                if value
                else ""
            )
            if value and name.isidentifier() and _LITERAL.fullmatch(literal := self._source(value)):
                yield Part(name, (self._extent(parameter)[0], self._extent(value)[1]), literal)

    def _receiver(self, node: "Node") -> str:
        names = re.findall(r"\w+", self._source(node.child_by_field_name("receiver")).partition("[")[0])
        return names[-1] if names else ""

    def _signature(self, node: "Node", holder: "Node") -> Extent:
        start, end = self._extent(_outermost(node))
        body = holder.child_by_field_name("body") or next(
            (c for c in holder.children if c.type in _BODIES), None
        )
        if body:
            end = self._extent(body)[0]
        elif (line_end := self._text.find("\n", self._extent(_name_of(node) or node)[1], end)) >= 0:
            end = line_end
        return start, start + len(self._text[start:end].rstrip())

    def _summary(self, node: "Node") -> Extent | None:
        """From the comments that stand on lines of their own, right above the definition."""
        below, comments = _outermost(node), []
        while (above := below.prev_named_sibling) and (
            "comment" in above.type or above.type == "attribute_item"
        ):
            start, end = self._extent(above)
            before = self._text[self._text.rfind("\n", 0, start) + 1 : start]
            if before.strip() or self._text.count("\n", end - 1, self._extent(below)[0]) > 1:
                break
            if "comment" in above.type:
                comments.append((start, end))
            below = above
        return summary_extent(self._text, comments[-1][0], comments[0][1]) if comments else None

    def _source(self, node: "Node | None") -> str:
        return self.encoded[node.start_byte : node.end_byte].decode() if node else ""

    def _extent(self, node: "Node") -> Extent:
        if len(self._byte_starts) == 1:
            return node.start_byte, node.end_byte
        return bisect_left(self._byte_starts, node.start_byte), bisect_left(self._byte_starts, node.end_byte)


def _name_of(node: "Node") -> "Node | None":
    if node.type == "property_declaration":
        declared = next(
            (child for child in node.named_children if child.type == "variable_declaration"), None
        )
        return declared.named_child(0) if declared else None
    return node.child_by_field_name("name")


def _outermost(node: "Node") -> "Node":
    """The whole statement, with `export`, `const` or `type` before it, unless that declares several names."""
    while (
        (parent := node.parent) and parent.type in _WRAPPERS and parent.start_point[0] == node.start_point[0]
    ):
        node = parent
    return node
