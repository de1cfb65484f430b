"""Writes the npm package's calls, struct layouts and types.

A player downloads all of it, so it gets only the wind kinds and what the package's other sources name. What only
the sources of `aerobake/full` name goes into files of its own.
"""
import re
import textwrap

from .api import PREFIX, ROOT, Api, Field, Files, Function, Shape, Struct, Type, camel, pascal, renamed

SOURCES = "bindings/js/src"
FULL_SOURCES = {"cloth.ts", "full.ts", "full_host.ts"}
NUMBERS = {"float": "f32", "double": "f64", "uint32_t": "u32", "size_t": "u32"}
NUMBERED_ENUMS = {"status", "presence", "simd_path"}
"""The members of any other enum are strings."""
FILLED_BY_HAND = {"void", "callback", "uint16_t", "uint64_t", "input", "output", "body", "allocator", "shelter_filter"}


def type_name(name: str) -> str:
    return "Vec3" if name == "position" else pascal(name)


def doc(comment: str, indent: str = "") -> list[str]:
    lines = textwrap.wrap(renamed(comment, camel), 110)
    if len(lines) <= 1:
        return [f"{indent}/** {line} */" for line in lines]
    return [f"{indent}/**", *(f"{indent} * {line}" for line in lines), f"{indent} */"]


class Writer:
    def __init__(self, api: Api) -> None:
        self.api = api
        texts = {path.name: path.read_text(encoding="utf-8") for path in sorted((ROOT / SOURCES).glob("*.ts"))}
        self.sources = "".join(text for name, text in texts.items() if name not in FULL_SOURCES)
        self.full_sources = "".join(text for name, text in texts.items() if name in FULL_SOURCES)

    def is_hidden(self, field: Field) -> bool:
        """No object of the game's may name it."""
        return field.name.startswith(("struct_size", "opaque")) or field.type.name in FILLED_BY_HAND | self.api.handles

    def is_shown(self, field: Field) -> bool:
        return not self.is_hidden(field) and field.shape != Shape.COUNT

    def has_defaults(self, struct: Struct) -> bool:
        starts = {f"default_{struct.name}", f"make_{struct.name}", f"{struct.name}_init"}
        return bool(starts & self.api.functions.keys()) or any(field.required for field in struct.fields)

    def call(self, function: Function) -> str:
        """As the C ABI of WebAssembly passes it."""
        def is_indirect(given: Type) -> bool:
            struct = self.api.structs.get(given.name)
            return bool(struct and not given.pointers and (len(struct.fields) > 1 or struct.fields[0].type.length))

        def passed(given: Type, boolean: str) -> str:
            if given.pointers or given.name in (*self.api.structs, "callback"):
                return "Address"
            return {"uint64_t": "bigint", "bool": boolean, "void": "void"}.get(given.name, "number")

        parameters = [f"{camel(name)}: {passed(given, 'boolean')}" for name, given in function.parameters.items()]
        if is_indirect(function.result):
            return f"  {function.name}({', '.join(['out: Address', *parameters])}): void;"
        return f"  {function.name}({', '.join(parameters)}): {passed(function.result, 'number')};"

    def calls(self) -> list[str]:
        used = set(re.findall(rf"\b{PREFIX}(\w+)", self.sources))
        used |= {f"{verb}_{kind}" for kind in self.api.wind_kinds for verb in ("default", "check", "wind_field_add")}
        functions = self.api.functions | self.api.host_functions
        return [
            "// The module's exports. wasm/CMakeLists.txt reads their names from here.",
            "// A struct goes by its address, and comes back through `out`. A bank is one pointer, and goes as that.",
            "", "export type Address = number;", "",
            "export interface Calls {",
            "  readonly memory: WebAssembly.Memory;",
            "  _initialize(): void;",
            "  malloc(bytes: number): Address;",
            "  free(memory: Address): void;",
            *(self.call(found) for name, found in functions.items() if name in used),
            "}"]

    def full_calls(self) -> list[str]:
        used = set(re.findall(rf"\b{PREFIX}(\w+)", self.full_sources))
        calls = [self.call(found) for name, found in self.api.functions.items() if name in used]
        return ["// What the full module also exports. wasm/CMakeLists.txt reads their names from here.",
                'import type { Address, Calls } from "./calls.js";', "",
                "export interface FullCalls extends Calls {", *calls, "}"]

    def field_layout(self, field: Field) -> str:
        name = field.type.name
        if self.is_hidden(field):
            size = field.wasm_size * (2 if field.shape == Shape.COUNTED else 1)
            return f"opaque({size})" if field.wasm_align == 4 else f"opaque({size}, {field.wasm_align})"
        if name == "char":
            return "text"
        item = "u32" if name in NUMBERED_ENUMS else NUMBERS.get(name, camel(name))
        if field.shape != Shape.PLAIN:
            return f"{field.shape.name.lower()}({item})"
        if field.type.pointers:
            return f"pointer({item})"
        return f"array({item}, 0, {field.type.length})" if field.type.length else item

    def layout(self, name: str) -> list[str]:
        if name in self.api.enums:
            words = ", ".join(f'"{camel(word)}"' for word in self.api.words(name))
            return [] if name in NUMBERED_ENUMS else [f"const {camel(name)} = choice([{words}]);"]
        if name == "curve_point":
            return ["const curvePoint = array(f32, 2, 2);"]
        if name == "curve":
            return ["const curve = counted(curvePoint);"]
        struct = self.api.structs[name]
        fields = [f"  {camel(field.name)}: {self.field_layout(field)},"
                  for field in struct.fields if field.shape != Shape.COUNT]
        return [f'export const {camel(name)} = struct("{name}", {{', *fields,
                "});" if self.has_defaults(struct) else "}, true);"]

    def named_structs(self, sources: str) -> list[str]:
        named = set(re.findall(r"\bc\.(\w+)", sources))
        return [name for name in self.api.structs if camel(name) in named]

    def shared_structs(self) -> list[str]:
        return self.api.reached(self.named_structs(self.sources) + self.api.wind_kinds, self.is_shown)

    def full_structs(self) -> list[str]:
        names = self.api.reached(self.named_structs(self.full_sources), self.is_shown)
        shared = [name for name in names if name in self.shared_structs() and name in self.api.structs]
        return ["// test/layout.test.mjs holds these to the compiler's layout.",
                'import { bool, f32, opaque, pointer, struct, u32 } from "../layout.js";',
                f'import {{ {", ".join(map(camel, shared))} }} from "./structs.js";', "",
                *(line for name in names if name not in shared for line in self.layout(name))]

    def structs(self) -> list[str]:
        lines = [line for name in self.shared_structs() for line in self.layout(name)]
        return ["// test/layout.test.mjs holds these to the compiler's layout.",
                'import { array, bool, choice, counted, f32, f64, grid, opaque, pointer, struct, text, u32 }'
                ' from "../layout.js";', "", *lines]

    def field_type(self, field: Field) -> str:
        name = field.type.name
        item = "number" if name in NUMBERS else {"bool": "boolean", "char": "string"}.get(name, type_name(name))
        if field.shape == Shape.PLAIN and not field.type.length:
            return item
        return "ArrayLike<number>" if item == "number" else f"readonly {item}[]"

    def declaration(self, name: str) -> list[str]:
        if name in ("position", "curve_point"):
            return []
        if name in NUMBERED_ENUMS:
            members = [f"  {camel(word)}: {value}," for value, word in enumerate(self.api.words(name))]
            return [f"export const {pascal(name)} = {{", *members, "} as const;",
                    f"export type {pascal(name)} = (typeof {pascal(name)})[keyof typeof {pascal(name)}];", ""]
        if name in self.api.enums:
            words = " | ".join(f'"{camel(word)}"' for word in self.api.words(name))
            return [f"export type {pascal(name)} = {words};", ""]
        struct = self.api.structs[name]
        if name == "curve":
            return [*doc(struct.comment), "export type Curve = readonly (readonly [x: number, y: number])[];", ""]
        lines = [*doc(struct.comment), f"export interface {pascal(name)} {{"]
        if name in self.api.wind_kinds:
            lines.append(f'  kind: "{name}";')
        for field in filter(self.is_shown, struct.fields):
            optional = "?" if self.has_defaults(struct) and not field.required else ""
            # What C++ says of an array with a count is about who owns it.
            lines += doc(field.comment, "  ") if field.shape != Shape.COUNTED else []
            lines += [f"  {camel(field.name)}{optional}: {self.field_type(field)};"]
        return lines + ["}", ""]

    def shared_values(self) -> list[str]:
        lists = re.findall(r'\{([^{}]*)\} from "\./generated/values\.js"', self.sources + self.full_sources)
        named = set(re.findall(r"\w+", re.sub(r"\bas \w+", "", " ".join(lists))))
        used = [name for name in (*self.api.enums, *self.api.structs) if pascal(name) in named]
        return self.api.reached(used, self.is_shown)

    def values(self) -> list[str]:
        return ["// Plain values. Units are SI.", "",
                *(line for name in self.shared_values() for line in self.declaration(name))]

    def volumes(self) -> list[str]:
        kinds = self.api.wind_kinds
        names = self.api.reached(kinds, self.is_shown)
        shared = [name for name in names if name in self.shared_values()]
        return [
            "// Descriptions of wind volumes. docs/reference/wind.md has the formulas.",
            'import * as c from "./structs.js";',
            f'import type {{ {", ".join(sorted({type_name(name) for name in shared}))} }} from "./values.js";', "",
            *(line for name in names if name not in shared for line in self.declaration(name)),
            f"export type VolumeDescription = {' | '.join(map(pascal, kinds))};", "",
            "/** @internal */",
            f"export const kinds = {{ {', '.join(f'{kind}: c.{camel(kind)}' for kind in kinds)} }};"]


def files(api: Api) -> Files:
    writer = Writer(api)
    parts = {"calls": writer.calls(), "structs": writer.structs(), "values": writer.values(),
             "volumes": writer.volumes(), "full_calls": writer.full_calls(), "full_structs": writer.full_structs()}
    return {f"{SOURCES}/generated/{name}.ts": lines for name, lines in parts.items()}
