//! What JSON cannot hold, as tables of one key that starts with `$`.

use crate::types::Types;
use crate::value::{Mistake, Table, Value, unknown};
use njin_app::{Asset, Assets};
use njin_ecs::Entity;

/// With the levels around a component, this stays under the 128 that the JSON parser reads.
const MAX_DEPTH: usize = 100;
const TAGS: [&str; 6] = ["$entity", "$texture", "$shader", "$font", "$float", "$int"];

type Outcome<T = Value> = Result<T, Mistake>;

pub(super) struct Freezer<'a> {
    pub(super) assets: &'a Assets,
    pub(super) types: &'a Types,
    /// An entity's place in the save, its name, or nothing.
    pub(super) refer: &'a dyn Fn(Entity) -> Value,
}

impl Freezer<'_> {
    pub(super) fn freeze(&self, value: Value, depth: usize) -> Outcome {
        if depth > MAX_DEPTH {
            return Err(Mistake::new(format!("it nests more than {MAX_DEPTH} deep")));
        }
        let (tag, inner) = match value {
            Value::Entity(entity) => ("$entity", (self.refer)(entity)),
            Value::Texture(texture) => match self.types.texture_name(texture) {
                Some(name) => ("$texture", Value::Text(name.into())),
                None => (
                    "$texture",
                    self.path(&texture, "texture", "; give it one with `name_texture`")?,
                ),
            },
            Value::Shader(shader) => ("$shader", self.path(&shader, "shader", "")?),
            Value::Font(font) => ("$font", self.path(&font, "font", "")?),
            Value::Float(number) if !number.is_finite() => {
                ("$float", Value::Text(number.to_string()))
            }
            Value::Int(number) if !(i64::MIN.into()..=u64::MAX.into()).contains(&number) => {
                ("$int", Value::Text(number.to_string()))
            }
            other => {
                let escape = |key: &str| {
                    if key.starts_with('$') {
                        format!("${key}")
                    } else {
                        key.into()
                    }
                };
                return map_parts(other, escape, |part| self.freeze(part, depth + 1));
            }
        };
        Ok(Value::table([(tag, inner)]))
    }

    fn path<T: Asset + PartialEq>(&self, handle: &T, kind: &str, advice: &str) -> Outcome {
        let path = self.assets.path_of(handle).ok_or_else(|| {
            Mistake::new(format!("the {kind} was made in code or has been unloaded, so it has no path to save{advice}"))
        })?;
        Ok(Value::Text(
            path.to_string_lossy()
                .replace(std::path::MAIN_SEPARATOR, "/"),
        ))
    }
}

pub(super) struct Thawer<'a> {
    pub(super) assets: &'a mut Assets,
    pub(super) types: &'a Types,
    pub(super) saved: &'a [Entity],
    pub(super) named: &'a dyn Fn(&str) -> Option<Entity>,
}

impl Thawer<'_> {
    pub(super) fn thaw(&mut self, value: Value) -> Outcome {
        if let Value::Table(fields) = &value
            && fields.len() == 1
            && let Some((tag, inner)) = fields.first_key_value()
            && tag.starts_with('$')
            && !tag.starts_with("$$")
        {
            return self.untag(tag, inner);
        }
        let unescape = |key: &str| key.strip_prefix('$').unwrap_or(key).into();
        map_parts(value, unescape, |part| self.thaw(part))
    }

    fn untag(&mut self, tag: &str, inner: &Value) -> Outcome {
        let value = match (tag, inner) {
            ("$entity", &Value::Int(index)) => {
                let entity = usize::try_from(index)
                    .ok()
                    .and_then(|index| self.saved.get(index));
                entity.copied().map(Value::Entity)
            }
            ("$entity", Value::Text(name)) => Some(Value::Entity(
                (self.named)(name).unwrap_or(Entity::PLACEHOLDER),
            )),
            ("$entity", Value::None) => Some(Value::Entity(Entity::PLACEHOLDER)),
            ("$texture", Value::Text(name)) => {
                Some(Value::Texture(self.types.texture(self.assets, name)?))
            }
            ("$shader", Value::Text(path)) => Some(Value::Shader(self.assets.shader(path)?)),
            ("$font", Value::Text(path)) => Some(Value::Font(self.assets.font(path)?)),
            ("$float", Value::Text(number)) => number.parse().ok().map(Value::Float),
            ("$int", Value::Text(number)) => number.parse().ok().map(Value::Int),
            _ if TAGS.contains(&tag) => None,
            _ => return Err(Mistake::new(unknown("tag", tag, TAGS))),
        };
        value.ok_or_else(|| Mistake::new(format!("{inner:?} is not a valid `{tag}`")))
    }
}

/// Changes the items of a list, or the keys and fields of a table.
fn map_parts(
    value: Value,
    key: impl Fn(&str) -> String,
    mut part: impl FnMut(Value) -> Outcome,
) -> Outcome {
    match value {
        Value::List(items) => {
            let items = items.into_iter().enumerate();
            let items =
                items.map(|(index, item)| part(item).map_err(|mistake| mistake.under(index)));
            items.collect::<Outcome<_>>().map(Value::List)
        }
        Value::Table(fields) => {
            let fields = fields.into_iter().map(|(name, field)| {
                Ok((
                    key(&name),
                    part(field).map_err(|mistake| mistake.under(name.as_str()))?,
                ))
            });
            fields.collect::<Outcome<Table>>().map(Value::Table)
        }
        scalar => Ok(scalar),
    }
}
