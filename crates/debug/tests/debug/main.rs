//! What a `tracing` profiler sees. The level of interest is global, so this has its own process.

use njin_app::{App, Config, Context, Module};
use njin_core::Result;
use njin_schedule::Phase;
use std::{
    fmt::{Debug, Write},
    sync::{Arc, Mutex},
};
use tracing::{
    Event, Metadata, Subscriber,
    field::Field,
    span::{Attributes, Id, Record},
};

/// Writes spans as `name fields(children)`.
#[derive(Default)]
struct Outline(Mutex<String>);

impl Outline {
    fn write(&self, text: &str) {
        self.0.lock().unwrap().push_str(text);
    }

    fn field(&self, field: &Field, value: &dyn Debug) {
        write!(self.0.lock().unwrap(), " {field}={value:?}").unwrap();
    }
}

impl Subscriber for Outline {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn new_span(&self, span: &Attributes) -> Id {
        self.write(span.metadata().name());
        span.record(&mut |field: &Field, value: &dyn Debug| self.field(field, value));
        Id::from_u64(1)
    }

    fn event(&self, event: &Event) {
        event.record(&mut |field: &Field, value: &dyn Debug| self.field(field, value));
    }

    fn enter(&self, _: &Id) {
        self.write("(");
    }

    fn exit(&self, _: &Id) {
        self.write(")");
    }

    fn record(&self, _: &Id, _: &Record) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
}

fn think(ctx: &mut Context) {
    let _scope = ctx.profiler.scope("search");
}

#[test]
fn frames_phases_systems_and_scopes_are_nested_spans_with_the_profiler_off() -> Result {
    let module = Module::new("game", |systems| _ = systems.add(Phase::Update, think));
    let mut game = App::new(Config::new("spans")).register(module).headless()?;
    let outline = Arc::new(Outline::default());
    tracing::subscriber::with_default(outline.clone(), || game.step())?;
    let seen = outline.0.lock().unwrap();
    let spans = concat!(
        "frame(PreUpdate()FixedUpdate()",
        r#"Update(system name="debug::think"(scope name="search"()))"#,
        "PostUpdate()PreRender()Render()PostRender())"
    );
    assert!(seen.ends_with(spans), "{seen}");
    assert!(seen.contains("tracy.frame_mark=true"), "{seen}");
    Ok(())
}
