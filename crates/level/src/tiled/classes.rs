//! Completes properties with the types and the defaults that the project gives their classes.

use super::{
    Importer, beside,
    copies::size_of_property,
    project::{Class, Project},
    properties::{RawProperties, RawProperty, guess},
};
use crate::{Properties, Property, document::MAX_DEPTH};
use njin_core::Result;
use std::{path::Path, rc::Rc};

/// Roughly what a class with any member at all takes in memory.
const CLASS_BYTES: usize = 640;

/// Where a value is written.
#[derive(Clone, Copy)]
struct Origin<'a> {
    file: &'a Path,
    /// How deep it is in the defaults of nested classes.
    depth: usize,
}

impl Importer<'_, '_> {
    /// The properties of a `kind` of thing that inherits only from its class.
    pub(super) fn properties_of(
        &mut self,
        kind: &str,
        class: &str,
        own: &RawProperties,
        file: &Path,
    ) -> Result<Properties> {
        let mut properties = self.resolve(own, file)?;
        self.add_defaults(&mut properties, class, &[kind])?;
        Ok(properties)
    }

    /// The properties that `file` declares, with its files as asset paths and its classes whole.
    pub(super) fn resolve(&mut self, own: &RawProperties, file: &Path) -> Result<Properties> {
        self.members(own, None, Origin { file, depth: 0 })
    }

    /// Adds the members that `properties` lacks, from a class that has one of these `uses`.
    pub(super) fn add_defaults(
        &mut self,
        properties: &mut Properties,
        class: &str,
        uses: &[&str],
    ) -> Result {
        match self.class(class, uses)? {
            Some(class) => self.complete(properties, &class, 0),
            None => Ok(()),
        }
    }

    fn class(&mut self, name: &str, uses: &[&str]) -> Result<Option<Rc<Class>>> {
        if self.project.is_none() && !name.is_empty() {
            self.project = Some(Project::find(self.loader)?);
        }
        Ok(self
            .project
            .as_ref()
            .and_then(|project| project.class(name, uses)))
    }

    fn complete(&mut self, properties: &mut Properties, class: &Class, depth: usize) -> Result {
        let (file, depth) = (&*class.file, depth + 1);
        if depth > MAX_DEPTH {
            return Err(format!("its classes nest more than {MAX_DEPTH} deep").into());
        }
        for (name, default) in &class.defaults.0 {
            if properties.get(name).is_none() {
                let counted = self.copies.take(size_of::<String>() + name.len());
                let value = counted.and_then(|()| self.value(default, Origin { file, depth }));
                let value = value.map_err(|error| match depth {
                    1 => error.context(format_args!("{}: member {name:?}", file.display())),
                    _ => error,
                })?;
                properties.insert(name, value);
            }
        }
        Ok(())
    }

    fn members(
        &mut self,
        own: &RawProperties,
        class: Option<&Class>,
        origin: Origin,
    ) -> Result<Properties> {
        let each = own.0.iter().map(|(name, written)| {
            // If the member's type has changed since, the value is still kept.
            let typed = match (written, class.and_then(|class| class.types.get(name))) {
                (RawProperty::Untyped(value), Some(member)) => member.read(value).ok(),
                _ => None,
            };
            Ok((
                name.clone(),
                self.value(typed.as_ref().unwrap_or(written), origin)?,
            ))
        });
        each.collect()
    }

    fn value(&mut self, written: &RawProperty, origin: Origin) -> Result<Property> {
        if origin.depth > 0 {
            self.copies.take(match written {
                RawProperty::Plain(value) => size_of_property(value),
                RawProperty::Class(..) => CLASS_BYTES,
                _ => size_of::<Property>(),
            })?;
        }
        Ok(match written {
            RawProperty::Plain(Property::File(path)) => Property::File(beside(origin.file, path)),
            RawProperty::Plain(value) => value.clone(),
            RawProperty::Untyped(value) => self.value(&guess(value)?, origin)?,
            RawProperty::List(items) => {
                let items = items.iter().map(|item| self.value(item, origin));
                Property::List(items.collect::<Result<_>>()?)
            }
            RawProperty::Class(name, own) => {
                let class = self.class(name, &["property"])?;
                let mut members = self.members(own, class.as_deref(), origin)?;
                if let Some(class) = class {
                    self.complete(&mut members, &class, origin.depth)?;
                }
                Property::Class(members)
            }
        })
    }
}
