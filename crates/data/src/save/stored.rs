//! What JSON cannot hold, as tables of one key that starts with `$`.

use crate::types::Types;
use crate::value::{AssetId, AssetKind, Table, Value, ValueError};
use njin_app::Assets;
use njin_ecs::Entity;

/// With the levels around a component, this stays under the 128 that the JSON parser reads.
const MAX_DEPTH: usize = 100;

type Outcome<T = Value> = Result<T, ValueError>;

pub(super) struct Encoder<'a> {
    pub(super) assets: &'a Assets,
    pub(super) types: &'a Types,
    /// An entity's place in the save, its origin, its name, or nothing.
    pub(super) refer: &'a dyn Fn(Entity) -> Value,
}

impl Encoder<'_> {
    pub(super) fn encode(&self, value: Value, depth: usize) -> Outcome {
        if depth > MAX_DEPTH {
            return Err(ValueError::new(format!(
                "it nests more than {MAX_DEPTH} deep"
            )));
        }
        if let Some(asset) = AssetId::of(&value) {
            let tag = format!("${}", asset.0.word());
            return Ok(Value::table([(tag, self.name(asset)?)]));
        }
        let (tag, inner) = match value {
            Value::Entity(entity) => ("$entity", (self.refer)(entity)),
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
                return map_parts(other, escape, |part| self.encode(part, depth + 1));
            }
        };
        Ok(Value::table([(tag, inner)]))
    }

    fn name(&self, asset: AssetId) -> Outcome {
        let name = self.types.assets.name(self.assets, asset);
        name.map(Value::Text).ok_or_else(|| {
            let word = asset.0.word();
            let advice = match asset.0 {
                AssetKind::Texture | AssetKind::Sound => format!("; give it one with `name_{word}`"),
                _ => String::new(),
            };
            ValueError::new(format!("the {word} was made in code or has been unloaded, so it has no path to save{advice}"))
        })
    }
}

/// The entities that a save's references stand for.
#[derive(Default)]
pub(super) struct Targets {
    /// By index in the save.
    pub(super) saved: Vec<Entity>,
    pub(super) origins: Vec<Entity>,
    pub(super) named: std::collections::BTreeMap<String, Entity>,
}

pub(super) struct Decoder<'a> {
    pub(super) assets: &'a mut Assets,
    pub(super) types: &'a Types,
    pub(super) targets: &'a Targets,
    /// Why each asset that got a placeholder could not be loaded.
    pub(super) missing: Vec<String>,
}

impl Decoder<'_> {
    pub(super) fn decode(&mut self, value: Value) -> Outcome {
        if let Value::Table(fields) = &value
            && fields.len() == 1
            && let Some((tag, inner)) = fields.first_key_value()
            && tag.starts_with('$')
            && !tag.starts_with("$$")
        {
            return self.untag(tag, inner);
        }
        let unescape = |key: &str| key.strip_prefix('$').unwrap_or(key).into();
        map_parts(value, unescape, |part| self.decode(part))
    }

    fn untag(&mut self, tag: &str, inner: &Value) -> Outcome {
        let value = match (tag, inner) {
            ("$entity", _) => self.entity(inner).map(Value::Entity),
            ("$float", Value::Text(number)) => number.parse().ok().map(Value::Float),
            ("$int", Value::Text(number)) => number.parse().ok().map(Value::Int),
            (_, Value::Text(name)) if let Some(kind) = AssetKind::of_word(&tag[1..]) => {
                self.asset(kind, name).value()
            }
            _ => None,
        };
        value.ok_or_else(|| ValueError::new(format!("{inner:?} is not a valid `{tag}`")))
    }

    fn entity(&self, reference: &Value) -> Option<Entity> {
        let at = |list: &[Entity], place: i128| list.get(usize::try_from(place).ok()?).copied();
        match (reference, reference.get("origin")) {
            (&Value::Int(place), _) => at(&self.targets.saved, place),
            (_, Some(&Value::Int(place))) => at(&self.targets.origins, place),
            (Value::Text(name), _) if let Some(&named) = self.targets.named.get(name) => {
                Some(named)
            }
            (Value::Text(_) | Value::None, _) => Some(Entity::PLACEHOLDER),
            _ => None,
        }
    }

    fn asset(&mut self, kind: AssetKind, name: &str) -> AssetId {
        let names = &self.types.assets;
        names.load(self.assets, kind, name).unwrap_or_else(|error| {
            self.missing.push(error.to_string());
            names.placeholder(kind, name)
        })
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
            let items = items.map(|(index, item)| part(item).map_err(|error| error.under(index)));
            items.collect::<Outcome<_>>().map(Value::List)
        }
        Value::Table(fields) => {
            let fields = fields.into_iter().map(|(name, field)| {
                Ok((
                    key(&name),
                    part(field).map_err(|error| error.under(name.as_str()))?,
                ))
            });
            fields.collect::<Outcome<Table>>().map(Value::Table)
        }
        scalar => Ok(scalar),
    }
}
