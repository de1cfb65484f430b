"""Writes the C++ source that compiles only if each C struct, enum and constant agrees with its C++ namesake."""
from .api import PREFIX, Api, Files, Struct, c_headers, pascal

CPP_NAMES = {"input": "Strided<const float>", "output": "Strided<float>", "wind_form": "WindSolid::Form"}
NO_PUBLIC_FIELDS = {"input", "output", "axes"}
CONVERTED = {"attach_options"}
"""The C calls copy these field by field, so only their fields' names must agree."""

START = """
namespace aerobake::c_layout {

/// Two numbers must be of one type. Each struct and enum has its own checks.
template <class C, class Cpp>
constexpr bool alike = sizeof(C) == sizeof(Cpp) &&
                       (std::is_same_v<C, Cpp> || !std::is_arithmetic_v<C> || !std::is_arithmetic_v<Cpp>);

// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-sizeof-expression)
#define FIELD(C, Cpp, start, name) \\
  static_assert(offsetof(C, name) == start + offsetof(Cpp, name) && alike<decltype(C::name), decltype(Cpp::name)>)

// A structured binding fails if C++ has a field that C lacks, and a switch warns of a member that C lacks."""


def cpp_name(name: str) -> str:
    return CPP_NAMES.get(name, pascal(name))


def check_struct(struct: Struct) -> list[str]:
    c, cpp = PREFIX + struct.name, cpp_name(struct.name)
    if struct.opaque or struct.name in NO_PUBLIC_FIELDS:
        return [f"static_assert(sizeof({c}) >= sizeof({cpp}) && alignof({c}) >= alignof({cpp}));"]
    names = [field.name for field in struct.fields if field.name != "struct_size"]
    binding = f"[[maybe_unused]] const auto& [{', '.join(names)}] = given;"
    lines = [f"void has_no_other_field(const {cpp}& given) {{ {binding} }}"]
    if struct.name in CONVERTED:
        return lines + [f"static_assert(sizeof({cpp}::{name}) > 0);" for name in names]
    if len(names) < len(struct.fields):
        return lines + [f"FIELD({c}, {cpp}, sizeof(size_t), {name});" for name in names]
    lines.append(f"static_assert(sizeof({c}) == sizeof({cpp}) && alignof({c}) == alignof({cpp}));")
    return lines + [f"FIELD({c}, {cpp}, 0, {name});" for name in names]


def check_enum(api: Api, name: str) -> list[str]:
    members = [f"{cpp_name(name)}::{pascal(word)}" for word in api.words(name)]
    cases = " ".join(f"case {member}:" for member in members)
    return [f"void has_no_other_member({cpp_name(name)} given) {{ switch (given) {{ {cases} break; }} }}",
            *(f"static_assert({c} == static_cast<int>({cpp}));" for c, cpp in zip(api.enums[name], members))]


def check_constant(api: Api, name: str) -> list[str]:
    macro, held = (PREFIX + name).upper(), api.constants[name]
    if held.lower() not in api.structs:
        return [f"static_assert({macro} == {name});"]
    same = " && ".join(f"c_{name}.{field.name} == {name}.{field.name}" for field in api.structs[held.lower()].fields)
    return [f"constexpr {held} c_{name} = {macro};", f"static_assert({same});"]


def files(api: Api) -> Files:
    lines = ["// clang-format off", '#include "aerobake/aerobake.hpp"']
    lines += [f'#include "{header}"' for header in c_headers()] + [START]
    for struct in api.structs.values():
        lines += ["", *check_struct(struct)]
    for name in api.enums:
        lines += ["", *check_enum(api, name)]
    lines += ["", *(line for name in api.constants for line in check_constant(api, name))]
    lines += ["// NOLINTEND(bugprone-macro-parentheses, bugprone-sizeof-expression)", "",
              "}  // namespace aerobake::c_layout"]
    return {"tests/platforms/c_layout.cpp": lines}
