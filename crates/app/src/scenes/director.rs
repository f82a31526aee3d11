use super::{Lifecycle, Request, SceneEntering, SceneExited};
use crate::Context;
use njin_core::Result;
use njin_schedule::Schedule;
use std::any::Any;

/// The seconds between tries at a scene whose file is broken.
const RETRY: f64 = 0.25;

/// Spawns what a scene's source has made ready.
type Fill = Box<dyn FnOnce(&mut Context) -> Result>;

/// Carries out scene requests.
pub(crate) struct Director<'a> {
    pub(crate) schedule: &'a mut Schedule<Context>,
    pub(crate) ctx: &'a mut Context,
}

impl Director<'_> {
    /// Once a frame, after the last frame's drawings have been forgotten.
    pub(crate) fn switch(&mut self) -> Result {
        let (scenes, time) = (&mut self.ctx.scenes, &self.ctx.time);
        let held = &mut scenes.held_request;
        let retry = held.take_if(|(_, at)| *at <= time.elapsed());
        let due = scenes.due_request(time);
        if let Some(request) = due.or(retry.map(|(request, _)| request)) {
            self.ctx.scenes.held_request = None;
            self.carry_out(request)?;
        }
        self.announce(Lifecycle::ScenesReady)
    }

    /// Exits every scene, whatever fails, and returns the first error.
    pub(crate) fn exit_all(&mut self) -> Result {
        let announced = self.announce(Lifecycle::Ending);
        first_error(announced, self.exit_down_to(0))
    }

    pub(crate) fn announce(&mut self, event: impl Any) -> Result {
        self.ctx.events.trigger(event);
        self.schedule.flush(self.ctx)
    }

    fn carry_out(&mut self, request: Request) -> Result {
        let scenes = &self.ctx.scenes;
        let depth = scenes.stack.len();
        // The scene enters in place of all but the lowest `kept`.
        let (kept, name) = match &request {
            Request::Set(name) if scenes.current() != Some(name) => (0, name.clone()),
            Request::SetWith(name, _) | Request::Load(name, _) => (0, name.clone()),
            &Request::Restart(asked) if depth > 0 => {
                let kept = depth.min(asked) - 1;
                (kept, scenes.stack[kept].1.clone())
            }
            Request::Push(name) if !scenes.contains(name) => (depth, name.clone()),
            Request::Pop if depth > 1 => return self.exit(),
            _ => return Ok(()),
        };
        let fill = match self.prepare(&name) {
            // The source has listed the error, and the game goes on until the file is mended.
            Err(_) if self.ctx.scenes.waits_for_broken_files && self.ctx.assets.is_watching() => {
                self.ctx.scenes.held_request = Some((request, self.ctx.time.elapsed() + RETRY));
                return Ok(());
            }
            fill => fill?,
        };
        if fill.is_none() && !self.ctx.scenes.in_code.contains(&name) {
            let known = self.ctx.scenes.names(self.ctx);
            return Err(format!("there is no scene {name:?}; the known ones are {known:?}").into());
        }
        self.exit_down_to(kept)?;
        if let Request::SetWith(_, value) | Request::Load(_, value) = request {
            self.ctx.state.insert_boxed(value, crate::SceneId::NONE);
        }
        self.enter(name, fill)
    }

    fn prepare(&mut self, name: &str) -> Result<Option<Fill>> {
        let sources = self.ctx.scenes.sources.clone();
        sources
            .iter()
            .find_map(|source| source.prepare(self.ctx, name).transpose())
            .transpose()
    }

    fn enter(&mut self, name: String, fill: Option<Fill>) -> Result {
        let id = self.ctx.scenes.unused_id();
        self.ctx.scenes.stack.push((id, name.clone()));
        self.ctx.scenes.fade.expect_slow_frame();
        self.stack_changed();
        self.announce(SceneEntering {
            id,
            name: name.clone(),
        })?;
        if let Some(fill) = fill {
            fill(self.ctx)?;
            self.schedule.flush(self.ctx)?;
        }
        self.schedule.run_enter(&name, self.ctx)
    }

    pub(crate) fn exit_down_to(&mut self, kept: usize) -> Result {
        (kept..self.ctx.scenes.stack.len())
            .map(|_| self.exit())
            .fold(Ok(()), first_error)
    }

    fn exit(&mut self) -> Result {
        let Some((id, name)) = self.ctx.scenes.stack.last().cloned() else {
            return Ok(());
        };
        let outcome = self.schedule.run_exit(&name, self.ctx);
        self.ctx.world.despawn_group(id.0);
        self.ctx.state.remove_scoped();
        self.ctx.scenes.stack.pop();
        self.stack_changed();
        first_error(outcome, self.announce(SceneExited { id, name }))
    }

    pub(crate) fn tell_schedule(&mut self) {
        let mut names: Vec<_> = self.ctx.scenes.stack().collect();
        self.schedule.set_scenes(names.pop(), &names);
    }

    fn stack_changed(&mut self) {
        self.tell_schedule();
        self.ctx.world.set_group(self.ctx.scenes.id().0);
        self.ctx.state.scene = self.ctx.scenes.id();
        self.ctx.input.discard_tick_edges();
    }
}

/// Keeps the earlier error, and logs a later one so that it is not lost.
pub(crate) fn first_error(earlier: Result, later: Result) -> Result {
    if let (Err(_), Err(error)) = (&earlier, &later) {
        tracing::error!("{error}");
    }
    earlier.and(later)
}
