// Colours for code. The build, the source pages and the editor all use these.

import { StreamLanguage } from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";

export const KEYWORDS =
  `break case const continue default discard do else flat for if in inout layout
  out return struct switch uniform while`.split(/\s+/);
export const TYPES = `bool float int uint void vec2 vec3 vec4 ivec2 ivec3 ivec4 mat2 mat3 mat4
  sampler2D samplerCube`.split(/\s+/);
export const FUNCTIONS =
  `abs acos asin atan ceil clamp cos cross degrees determinant distance dot exp
  faceforward floor fract inverse length max min mix mod normalize outerProduct pow radians reflect
  refract sign sin smoothstep sqrt step tan texture transpose`.split(/\s+/);
const CG_TYPES = "float2 float3 float4 float3x3 float4x4 samplerCUBE".split(" ");

const table = (words: string[]) => Object.fromEntries(words.map((word) => [word, true]));

export const GLSL = StreamLanguage.define(
  clike({
    name: "glsl",
    keywords: table(KEYWORDS),
    types: table([...TYPES, ...CG_TYPES]),
    builtin: table(FUNCTIONS),
    atoms: table(["true", "false"]),
    blockKeywords: table(["do", "else", "for", "if", "struct", "switch", "while"]),
    hooks: {
      "#": (stream: { skipToEnd(): void }) => {
        stream.skipToEnd();
        return "meta";
      },
    },
  }),
);

const RUST = StreamLanguage.define(rust);
const LANGUAGES: Record<string, StreamLanguage<unknown> | undefined> = {
  rust: RUST,
  rs: RUST,
  toml: StreamLanguage.define(toml),
};
for (const name of ["glsl", "vert", "frag", "cg", "hlsl", "fx", "c"]) LANGUAGES[name] = GLSL;

export const COLOURS = tagHighlighter([
  { tag: [tags.keyword, tags.meta], class: "violet" },
  { tag: [tags.typeName, tags.atom], class: "teal" },
  { tag: tags.number, class: "amber" },
  { tag: tags.string, class: "green" },
  { tag: tags.standard(tags.variableName), class: "blue" },
  { tag: tags.comment, class: "comment" },
]);

/** Calls `put` for each piece of the code, with its class. `language` may be a file's extension. */
export function highlight(
  code: string,
  language: string,
  put: (text: string, style: string) => void,
): void {
  const parser = LANGUAGES[language]?.parser;
  if (parser !== undefined) {
    highlightCode(code, parser.parse(code), COLOURS, put, () => put("\n", ""));
    return;
  }
  // In a shell, only a prompt and a comment stand out.
  const isShell = language === "sh" || language === "console";
  for (const [index, text] of (isShell ? code.split(/(^\$ |(?<!\S)# .*)/m) : [code]).entries()) {
    put(text, index % 2 === 1 ? "comment" : "");
  }
}
