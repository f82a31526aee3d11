//! What a timer or a tween calls.

use njin_app::Context;
use njin_core::Result;
use njin_schedule::SystemOutput;
use std::any::{Any, type_name};

trait Call: Any + FnMut(&mut Context) -> Result {}

impl<F: Any + FnMut(&mut Context) -> Result> Call for F {}

pub(super) struct Callback {
    call: Box<dyn Call>,
    /// The type of the game's closure.
    name: &'static str,
    copy: Option<fn(&dyn Any) -> Box<dyn Call>>,
}

impl Callback {
    pub(super) fn once<F, R>(callback: F) -> Self
    where
        F: FnOnce(&mut Context) -> R + 'static,
        R: SystemOutput,
    {
        let mut callback = Some(callback);
        Self::new::<F, _>(move |ctx| callback.take().map_or(Ok(()), |it| it(ctx).into_result()))
    }

    pub(super) fn copyable_once<F, R>(callback: F) -> Self
    where
        F: FnOnce(&mut Context) -> R + Clone + 'static,
        R: SystemOutput,
    {
        Self::copyable::<F, _>(move |ctx| callback.clone()(ctx).into_result())
    }

    pub(super) fn repeated<F, R>(mut callback: F) -> Self
    where
        F: FnMut(&mut Context) -> R + 'static,
        R: SystemOutput,
    {
        Self::new::<F, _>(move |ctx| callback(ctx).into_result())
    }

    pub(super) fn copyable_repeated<F, R>(mut callback: F) -> Self
    where
        F: FnMut(&mut Context) -> R + Clone + 'static,
        R: SystemOutput,
    {
        Self::copyable::<F, _>(move |ctx| callback(ctx).into_result())
    }

    fn new<Named, F: FnMut(&mut Context) -> Result + 'static>(call: F) -> Self {
        Self {
            call: Box::new(call),
            name: type_name::<Named>(),
            copy: None,
        }
    }

    fn copyable<Named, F: FnMut(&mut Context) -> Result + Clone + 'static>(call: F) -> Self {
        Self {
            copy: Some(|call| Box::new(call.downcast_ref::<F>().expect("it is its own").clone())),
            ..Self::new::<Named, F>(call)
        }
    }

    pub(super) fn call(&mut self, ctx: &mut Context) -> Result {
        (self.call)(ctx).map_err(|error| error.context(self.name))
    }

    pub(super) fn try_clone(&self) -> Result<Self> {
        let copy = self.copy.ok_or_else(|| {
            let name = self.name;
            format!("it waits to call `{name}`; start that through `Tweens::on_ticks`")
        })?;
        Ok(Self {
            call: copy(&*self.call),
            ..*self
        })
    }
}
