import ts from 'typescript';

const preamble = `import type { Pointer } from '../core/memory.js';
export type f64 = number;
export type f32 = number;
export type i32 = number;
export type u32 = number;
export type u8 = number;
/** WebAssembly returns 0 or 1. */
export type bool = boolean | number;
export type F64s = Pointer<Float64Array>;
export type F32s = Pointer<Float32Array>;
export type I32s = Pointer<Int32Array>;
export type U32s = Pointer<Uint32Array>;
export type U8s = Pointer<Uint8Array>;
export type Pass = Pointer<'pass'>;
export type Rule = Pointer<'rule'>;
export type Sweep = Pointer<'sweep'>;
`;

/** The TypeScript type of everything that the entry files export, read from their source. */
export function declarations(entries) {
  const program = ts.createProgram(entries, { noLib: true, types: [] });
  const checker = program.getTypeChecker();
  const members = entries
    .map((entry) => checker.getSymbolAtLocation(program.getSourceFile(entry)))
    .flatMap((module) => checker.getExportsOfModule(module))
    .map((symbol) => {
      const isAlias = symbol.flags & ts.SymbolFlags.Alias;
      const { parameters, type } = (isAlias ? checker.getAliasedSymbol(symbol) : symbol)
        .valueDeclaration;
      const list = parameters?.map((parameter) => parameter.getText()).join(', ');
      return `  ${symbol.name}: ${parameters ? `(${list}) => ` : ''}${type?.getText() ?? 'number'};`;
    });
  return `${preamble}export interface Kernels {\n${members.join('\n')}\n}\n`;
}
