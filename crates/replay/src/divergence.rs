use crate::summary::{Kind, Part, Summary, Sums};
use njin_app::Context;
use njin_data::{DataContext, Name, Value, digest::Hashing};
use njin_ecs::Entity;
use std::{collections::BTreeSet, fmt, path::Path};

/// The most characters of a value that a message shows.
const MAX_VALUE_CHARS: usize = 200;
/// If two generators are more draws apart than this, one of them was reseeded.
const MAX_DRAWS: u64 = 1 << 40;

/// The first frame in which a replay's state differs from the recording. Get it from the error with
/// [`downcast_ref`](njin_core::Error::downcast_ref).
#[derive(Clone, Debug)]
pub struct Divergence {
    file: String,
    frame: u64,
    tick: u64,
    differences: Vec<String>,
}

impl Divergence {
    /// The first frame is 1, and `Startup` is 0.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// The last tick of that frame.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// A sentence for each thing that differs. The wording may change.
    pub fn differences(&self) -> impl Iterator<Item = &str> {
        self.differences.iter().map(String::as_str)
    }

    pub(crate) fn between(
        recorded: &Summary,
        now: &Summary,
        ctx: &Context,
        file: &Path,
        frame: u64,
    ) -> Self {
        let parts: BTreeSet<_> = recorded.keys().chain(now.keys()).collect();
        let differences = parts.into_iter().filter_map(|part| {
            let [was, is] = [recorded, now].map(|summary| summary.get(part).copied().unwrap_or(0));
            (was != is).then(|| describe(ctx, part, was, is))
        });
        Self {
            file: file.display().to_string(),
            differences: differences.collect(),
            tick: ctx.time.tick(),
            frame,
        }
    }
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} diverges at frame {}", self.file, self.frame)?;
        match self.frame {
            0 => write!(f, " (Startup)")?,
            _ => write!(f, ", tick {}", self.tick)?,
        }
        write!(f, ": {}", self.differences.join("; "))
    }
}

impl std::error::Error for Divergence {}

fn describe(ctx: &Context, Part { kind, name }: &Part, was: u64, is: u64) -> String {
    match kind {
        Kind::Component if is == 0 => format!("no entity has a {name}, unlike in the recording"),
        Kind::Component if was == 0 => format!("no entity had a {name} in the recording"),
        Kind::Component => match sole_difference(ctx, name, Sums::unpack(was), Sums::unpack(is)) {
            Some(entity) => {
                let called = ctx.world.get::<Name>(entity);
                let called = called.map_or(String::new(), |name| format!(" ({:?})", name.0));
                let value = value_now(ctx.read_component(entity, name));
                format!("{name} of entity {entity}{called} differs{value}")
            }
            None => format!("{name} differs on several entities, or is missing from one"),
        },
        Kind::State if is == 0 => format!("state {name} is missing"),
        Kind::State if was == 0 => format!("state {name} was not there in the recording"),
        Kind::State => format!("state {name} differs{}", value_now(ctx.read_state(name))),
        Kind::Entities => format!("the number of entities is {is}, not {was}"),
        Kind::Rng => match (is.wrapping_sub(was), was.wrapping_sub(is)) {
            (more @ ..MAX_DRAWS, _) => format!("ctx.rng is ahead of the recording by {more}"),
            (_, fewer @ ..MAX_DRAWS) => format!("ctx.rng is behind the recording by {fewer}"),
            _ => "ctx.rng has another seed".into(),
        },
        Kind::Quit if is == 0 => "the game goes on where the recording quit".into(),
        Kind::Quit => "the game quits where the recording went on".into(),
    }
}

fn sole_difference(ctx: &Context, component: &str, was: Sums, is: Sums) -> Option<Entity> {
    let mut found = None;
    Hashing::new(ctx).component(component, &mut |entity, order, _| {
        if was.differ_only_in(is, order) {
            found = Some(entity);
        }
    });
    found
}

fn value_now(value: njin_core::Result<Option<Value>>) -> String {
    let value = value.ok().flatten();
    let Some(json) = value.and_then(|value| serde_json::to_string(&value).ok()) else {
        return String::new();
    };
    match json.char_indices().nth(MAX_VALUE_CHARS) {
        Some((end, _)) => format!(" and is now {}…", &json[..end]),
        None => format!(" and is now {json}"),
    }
}
