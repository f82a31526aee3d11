use super::Request;
use crate::{Context, State};
use njin_core::Result;
use njin_schedule::Schedule;

/// A scene that is known to exist, with what its source has made ready.
struct Prepared {
    name: String,
    fill: Option<Box<dyn FnOnce(&mut Context) -> Result>>,
}

/// Carries out scene requests.
pub(crate) struct Director<'a> {
    pub(crate) schedule: &'a mut Schedule<Context>,
    pub(crate) ctx: &'a mut Context,
}

impl Director<'_> {
    /// Once a frame, after the last frame's drawings have been forgotten.
    pub(crate) fn switch(&mut self) -> Result {
        if let Some(request) = self.ctx.scenes.next_request(self.ctx.time.delta_real()) {
            self.carry_out(request)?;
        }
        if let Some(color) = self.ctx.scenes.fade.cover() {
            self.ctx.draw.cover(color);
        }
        Ok(())
    }

    /// Exits every scene, whatever fails, and returns the first error.
    pub(crate) fn exit_all(&mut self) -> Result {
        self.exit_down_to(0)
    }

    fn carry_out(&mut self, request: Request) -> Result {
        let scenes = &self.ctx.scenes;
        let depth = scenes.stack.len();
        match request {
            Request::Set(name) if scenes.current() != Some(&name) => self.replace(0, name, |_| ()),
            Request::SetWith(name, insert) => self.replace(0, name, insert),
            Request::Restart(asked) if depth > 0 => {
                let kept = depth.min(asked) - 1;
                self.replace(kept, scenes.stack[kept].clone(), |_| ())
            }
            Request::Push(name) if !scenes.stack.contains(&name) => {
                self.replace(depth, name, |_| ())
            }
            Request::Pop if depth > 1 => self.exit(),
            _ => Ok(()),
        }
    }

    /// Enters a scene in place of all but the lowest `kept`.
    fn replace(&mut self, kept: usize, name: String, insert: impl FnOnce(&mut State)) -> Result {
        let scene = self.prepare(name)?;
        self.exit_down_to(kept)?;
        insert(&mut self.ctx.state);
        self.enter(scene)
    }

    fn prepare(&mut self, name: String) -> Result<Prepared> {
        let sources = self.ctx.scenes.sources.clone();
        let fill = sources
            .iter()
            .find_map(|source| source.prepare(self.ctx, &name).transpose())
            .transpose()?;
        if fill.is_some() || self.ctx.scenes.in_code.contains(&name) {
            return Ok(Prepared { name, fill });
        }
        let known = self.ctx.scenes.names(self.ctx);
        Err(format!("there is no scene {name:?}; the known ones are {known:?}").into())
    }

    fn enter(&mut self, Prepared { name, fill }: Prepared) -> Result {
        self.ctx.scenes.stack.push(name.clone());
        self.ctx.scenes.fade.expect_slow_frame();
        self.stack_changed();
        if let Some(fill) = fill {
            fill(self.ctx)?;
            self.schedule.flush(self.ctx)?;
        }
        self.schedule.run_enter(&name, self.ctx)
    }

    fn exit_down_to(&mut self, kept: usize) -> Result {
        (kept..self.ctx.scenes.stack.len())
            .map(|_| self.exit())
            .fold(Ok(()), first_error)
    }

    fn exit(&mut self) -> Result {
        let Some(name) = self.ctx.scenes.stack.last().cloned() else {
            return Ok(());
        };
        let outcome = self.schedule.run_exit(&name, self.ctx);
        self.ctx.world.despawn_group(self.ctx.state.scene_depth);
        self.ctx.state.remove_scoped();
        self.ctx.scenes.stack.pop();
        self.stack_changed();
        outcome
    }

    fn stack_changed(&mut self) {
        let mut names: Vec<_> = self.ctx.scenes.stack().collect();
        let depth = names.len() as u16;
        self.schedule.set_scenes(names.pop(), &names);
        self.ctx.world.set_group(depth);
        self.ctx.state.scene_depth = depth;
        self.ctx.input.discard_tick_edges();
        for observer in self.ctx.scenes.observers.clone() {
            observer(self.ctx);
        }
    }
}

/// Keeps the earlier error, and logs a later one so that it is not lost.
pub(crate) fn first_error(earlier: Result, later: Result) -> Result {
    if let (Err(_), Err(error)) = (&earlier, &later) {
        tracing::error!("{error}");
    }
    earlier.and(later)
}
