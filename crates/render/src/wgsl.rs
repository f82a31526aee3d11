//! Checks a game's WGSL without a GPU, and finds its uniforms.

use crate::{
    error::{RenderError, Result},
    program::{Field, Program, Scalar},
};
use std::{error::Error, ops::Range, sync::Arc};
use wgpu::naga::{self, Span, valid};

pub(crate) const STANDARD_SOURCE: &str = concat!(
    include_str!("gpu/standard.wgsl"),
    include_str!("gpu/sampling.wgsl"),
    include_str!("gpu/blending.wgsl"),
    include_str!("gpu/lit.wgsl")
);
const CUSTOM_SOURCE: &str = include_str!("gpu/custom.wgsl");
const LIGHT_SOURCE: &str = include_str!("gpu/light_map.wgsl");
/// What WebGL2 promises for one uniform block.
const MAX_UNIFORM_BYTES: u32 = 16_384;

pub(crate) fn compile(file: &str, code: &str) -> Result<Arc<Program>> {
    compile_with(file, code, CUSTOM_SOURCE, |_| None)
}

pub(crate) fn compile_light(file: &str, code: &str) -> Result<Arc<Program>> {
    compile_with(file, code, LIGHT_SOURCE, |module| {
        let find = |name: &str, stage| {
            let mut entries = module.entry_points.iter();
            entries.find(|it| it.name == name && it.stage == stage)
        };
        let vertex = find("vertex", naga::ShaderStage::Vertex);
        let is_built_in =
            |it: &naga::FunctionArgument| matches!(it.binding, Some(naga::Binding::BuiltIn(_)));
        let is_whole = vertex.is_some_and(|it| it.function.arguments.iter().all(is_built_in))
            && find("fragment", naga::ShaderStage::Fragment).is_some();
        let mut globals = module.global_variables.iter().map(|(_, it)| it);
        let is_engines = |name: &str| name == "engine" || name.starts_with("njin_");
        let binds =
            globals.any(|it| it.binding.is_some() && !it.name.as_deref().is_some_and(is_engines));
        (binds || !is_whole).then_some(
            "a light shader must define `@vertex fn vertex`, which takes only the `vertex_index`, \
             and `@fragment fn fragment`, and must bind nothing",
        )
    })
}

/// `fault` tells what is wrong with a module that is valid WGSL.
fn compile_with(
    file: &str,
    code: &str,
    library: &str,
    fault: fn(&naga::Module) -> Option<&'static str>,
) -> Result<Arc<Program>> {
    let code = code.trim_start_matches('\u{feff}');
    let source = format!("{code}\n{STANDARD_SOURCE}\n{library}");
    let map = SourceMap {
        file,
        code,
        caller: source.rfind("fn njin_shaded").unwrap_or(source.len()),
    };
    let module = naga::front::wgsl::parse_str(&source).map_err(|joined| {
        // An unclosed bracket is reported in the engine's code, so parse the game's code alone too.
        // That parse does not know the engine's names, so ignore its errors about them.
        let in_game_code = joined.labels().any(|(span, _)| map.offset(span).is_some());
        let alone = naga::front::wgsl::parse_str(code).err();
        let error = alone
            .filter(|alone| !in_game_code && !alone.message().starts_with("no definition"))
            .unwrap_or(joined);
        let spans: Vec<_> = error.labels().map(|(span, _)| span).collect();
        map.error(&spans, error.message())
    })?;
    let mut validator =
        valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty());
    validator.validate(&module).map_err(|error| {
        let causes = std::iter::successors(Some::<&dyn Error>(error.as_inner()), |e| (*e).source());
        let message: Vec<_> = causes.map(ToString::to_string).collect();
        // The last span is the narrowest.
        let mut spans: Vec<_> = error.spans().map(|(span, _)| *span).collect();
        spans.reverse();
        map.error(&spans, &message.join(": "))
    })?;
    if let Some((unset, _)) = module.overrides.iter().find(|(_, it)| it.init.is_none()) {
        let message =
            "an `override` needs a default value; for one that the game sets, use a uniform";
        return Err(map.error(&[module.overrides.get_span(unset)], message));
    }
    if let Some(message) = fault(&module) {
        return Err(map.error(&[Span::new(0, 1)], message));
    }
    let uniforms = find_uniforms(&module, &map)?;
    let (source, Uniforms { fields, bytes, .. }) =
        padded(&source, &uniforms, &map).unwrap_or((source, uniforms));
    let uniform_words = bytes.max(1).next_multiple_of(16) as usize / 4;
    Ok(Arc::new(Program {
        file: file.into(),
        source,
        fields,
        uniform_words,
    }))
}

/// Turns places in the joined source into places in the game's file.
struct SourceMap<'a> {
    file: &'a str,
    code: &'a str,
    /// Where the engine's function that calls `shade` starts. It is the last.
    caller: usize,
}

impl SourceMap<'_> {
    fn offset(&self, span: Span) -> Option<usize> {
        span.to_range()
            .map(|range| range.start)
            .filter(|start| *start <= self.code.len())
    }

    /// Where `fn shade` is written, outside line comments.
    fn declaration(&self) -> Option<usize> {
        let mut keywords = self.code.match_indices("fn").map(|(start, _)| start);
        keywords.find(|&start| {
            let line = self.code[..start].rsplit('\n').next().unwrap_or_default();
            let name = self.code[start + 2..].split('(').next().unwrap_or_default();
            name.trim() == "shade" && !line.contains("//")
        })
    }

    fn error(&self, spans: &[Span], message: &str) -> RenderError {
        let in_call = |span: &Span| span.to_range().is_some_and(|at| at.start >= self.caller);
        let (offset, hint) = match spans.iter().find_map(|span| self.offset(*span)) {
            _ if spans.iter().any(in_call) => (
                self.declaration(),
                " (a shader must define `fn shade(pixel: Pixel) -> vec4f`)",
            ),
            None => (
                None,
                " (in the engine's code; is a name of WGSL's own redefined?)",
            ),
            offset => (offset, ""),
        };
        let before = &self.code[..offset.unwrap_or(0)];
        RenderError::Shader {
            file: self.file.into(),
            line: before.matches('\n').count() as u32 + 1,
            column: before.chars().rev().take_while(|c| *c != '\n').count() as u32 + 1,
            message: format!("{message}{hint}"),
        }
    }
}

/// The game's uniform struct.
#[derive(Default)]
struct Uniforms {
    fields: Vec<Field>,
    bytes: u32,
    declaration: Range<usize>,
}

/// WebGL2 takes only a struct whose size is a multiple of 16, so this aligns one of its fields to
/// that. naga does not say where a field starts, so each likely place is tried.
fn padded(source: &str, uniforms: &Uniforms, map: &SourceMap) -> Option<(String, Uniforms)> {
    if uniforms.bytes.is_multiple_of(16) {
        return None;
    }
    let declaration = &source[uniforms.declaration.clone()];
    let places = declaration.match_indices(['{', ',']);
    let mut places = places.map(|(at, _)| source.split_at(uniforms.declaration.start + at + 1));
    // The second is for a lone field that has an alignment already.
    let size = format!("@size({})", uniforms.bytes.next_multiple_of(16));
    places.find_map(|(before, after)| {
        ["@align(16)", &size].iter().find_map(|attribute| {
            let source = format!("{before}{attribute} {after}");
            let module = naga::front::wgsl::parse_str(&source).ok()?;
            let code = &source[..map.code.len() + attribute.len() + 1];
            let padded = find_uniforms(&module, &SourceMap { code, ..*map }).ok()?;
            padded.bytes.is_multiple_of(16).then_some((source, padded))
        })
    })
}

fn find_uniforms(module: &naga::Module, map: &SourceMap) -> Result<Uniforms> {
    const BINDING: naga::ResourceBinding = naga::ResourceBinding {
        group: 2,
        binding: 0,
    };
    const ONLY_BINDING: &str = "a shader may bind only one struct of up to 16 KiB, holding \
        numbers, vectors, matrices and arrays of them, as `@group(2) @binding(0) var<uniform>`";
    let mut found = None;
    for (handle, variable) in module.global_variables.iter() {
        let span = module.global_variables.get_span(handle);
        if variable.binding.is_none() || map.offset(span).is_none() {
            continue;
        }
        let well_bound =
            variable.binding == Some(BINDING) && variable.space == naga::AddressSpace::Uniform;
        let fields = struct_fields(module, variable.ty).filter(|_| well_bound && found.is_none());
        found = Some(fields.ok_or_else(|| map.error(&[span], ONLY_BINDING))?);
    }
    Ok(found.unwrap_or_default())
}

fn struct_fields(module: &naga::Module, ty: naga::Handle<naga::Type>) -> Option<Uniforms> {
    let naga::TypeInner::Struct { members, span } = &module.types[ty].inner else {
        return None;
    };
    let field = |member: &naga::StructMember| {
        let outer = &module.types[member.ty].inner;
        let mut inner = outer;
        while let naga::TypeInner::Array { base, .. } = inner {
            inner = &module.types[*base].inner;
        }
        let scalar = match inner.scalar_kind()? {
            naga::ScalarKind::Sint => Scalar::Signed,
            naga::ScalarKind::Uint => Scalar::Unsigned,
            _ => Scalar::Float,
        };
        let start = member.offset as usize / 4;
        let words = start..start + outer.size(module.to_ctx()) as usize / 4;
        Some(Field {
            name: member.name.clone()?,
            words,
            scalar,
        })
    };
    let uniforms = Uniforms {
        fields: members.iter().map(field).collect::<Option<_>>()?,
        bytes: *span,
        declaration: module.types.get_span(ty).to_range().unwrap_or_default(),
    };
    (uniforms.bytes <= MAX_UNIFORM_BYTES).then_some(uniforms)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_uniform_struct_is_padded_to_a_size_that_webgl_takes() {
        let structs = [
            "{ a: f32 }",
            "/* {, */ { // ,\n a: f32, b: vec2f, c: f32, }",
            "{ @align(4) a: f32 }",
            "{ @align(8) a: f32, b: f32 }",
            "{ a: array<vec4f, 2>, b: f32 }",
        ];
        for fields in structs {
            let code = format!(
                "struct Params {fields}\n@group(2) @binding(0) var<uniform> params: Params;\n\
                 fn shade(pixel: Pixel) -> vec4f {{ return pixel.color; }}"
            );
            let program = compile("test.wgsl", &code).unwrap();
            let module = naga::front::wgsl::parse_str(&program.source).unwrap();
            let mut types = module.types.iter().map(|(_, it)| it);
            let params = types.find(|it| it.name.as_deref() == Some("Params"));
            let size = params.unwrap().inner.size(module.to_ctx()) as usize;
            assert_eq!(size, 4 * program.uniform_words, "{fields}");
            assert_eq!(program.field("a").unwrap().words.start, 0);
        }
    }
}
