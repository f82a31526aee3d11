//! Puts a WebAssembly program's similar functions side by side.
//!
//! gzip looks back only 32 kB, so it finds the copies of a generic function only if they are near
//! each other. This makes a download about a tenth smaller.

use anyhow::Result;
use std::collections::HashMap;
use std::convert::Infallible;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, CustomSectionReader, FunctionSectionReader};
use wasmparser::{KnownCustom, Name, Parser, Payload, TypeRef};

/// Sorts the functions by name, and removes the names and every other custom section.
pub(super) fn sort_and_strip(wasm: &[u8]) -> Result<Vec<u8>> {
    let (mut imported, mut sizes, mut names) = (0, Vec::new(), HashMap::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => sizes.push(body.as_bytes().len()),
            Payload::CustomSection(section) => read_names(&section, &mut names)?,
            _ => {}
        }
    }
    let mut order: Vec<_> = (0..sizes.len()).collect();
    order.sort_by_key(|&old| (names.get(&(imported + old)), sizes[old]));
    let mut new_indices: Vec<_> = (0..(imported + order.len()) as u32).collect();
    for (new, old) in order.iter().enumerate() {
        new_indices[imported + old] = (imported + new) as u32;
    }
    let mut module = Module::new();
    Sorted { order, new_indices }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

/// Adds each function's name, without the hash that differs between copies.
fn read_names<'a>(
    section: &CustomSectionReader<'a>,
    names: &mut HashMap<usize, &'a str>,
) -> Result<()> {
    let KnownCustom::Name(subsections) = section.as_known() else {
        return Ok(());
    };
    for subsection in subsections {
        let Name::Function(functions) = subsection? else {
            continue;
        };
        for function in functions {
            let wasmparser::Naming { index, name } = function?;
            let path = name.rsplit_once("::h").map_or(name, |(path, _)| path);
            names.insert(index as usize, path.trim_start_matches('<'));
        }
    }
    Ok(())
}

struct Sorted {
    /// The old place of each function that has a body.
    order: Vec<usize>,
    /// By old index, which counts the imported functions first.
    new_indices: Vec<u32>,
}

impl Reencode for Sorted {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.new_indices[old as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Result<(), Error> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &old in &self.order {
            functions.function(types[old]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader,
    ) -> Result<(), Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        (self.order.clone().into_iter())
            .try_for_each(|old| self.parse_function_body(code, bodies[old].clone()))
    }

    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader,
    ) -> Result<(), Error> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use wasm_encoder::{EntityType, ExportKind, ExportSection, Function, ImportSection};
    use wasm_encoder::{NameMap, NameSection, TypeSection, ValType};

    /// A module with one import, in which `caller` calls it and `callee`, and is exported.
    fn module(caller: u32, callee: u32, names: &[&str]) -> Vec<u8> {
        let mut types = TypeSection::new();
        types.ty().function([], []);
        types.ty().function([], [ValType::I32]);
        let mut imports = ImportSection::new();
        imports.import("page", "hello", EntityType::Function(0));
        let mut exports = ExportSection::new();
        exports.export("main", ExportKind::Func, caller);
        let (mut functions, mut code) = (FunctionSection::new(), CodeSection::new());
        for index in [1, 2] {
            let mut body = Function::new([]);
            match index == caller {
                true => body.instructions().call(0).call(callee).drop().end(),
                false => body.instructions().i32_const(7).end(),
            };
            functions.function(u32::from(index == callee));
            code.function(&body);
        }
        let mut module = Module::new();
        module.section(&types).section(&imports).section(&functions);
        module.section(&exports).section(&code);
        if !names.is_empty() {
            let (mut section, mut map) = (NameSection::new(), NameMap::new());
            (1..).zip(names).for_each(|(at, name)| map.append(at, name));
            section.functions(&map);
            module.section(&section);
        }
        module.finish()
    }

    #[test]
    fn calls_types_and_exports_follow_their_functions() {
        let sorted = sort_and_strip(&module(1, 2, &["<b>::f::h01", "a::f::h02"])).unwrap();
        assert_eq!(sorted, module(2, 1, &[]));
    }
}
