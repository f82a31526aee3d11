use super::stack::{Entry, SetAside};
use super::{Below, Lifecycle, Request, SceneEntering, SceneExited, SceneId};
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
        let (kept, name, below) = match &request {
            Request::Set(name) if scenes.current() != Some(name) => {
                (0, name.clone(), Below::Paused)
            }
            Request::SetWith(name, _) | Request::Load(name, _) => (0, name.clone(), Below::Paused),
            &Request::Restart(asked) if depth > 0 => {
                let kept = depth.min(asked) - 1;
                (
                    kept,
                    scenes.stack[kept].name.clone(),
                    scenes.stack[kept].below,
                )
            }
            Request::Push(name, below) if !scenes.contains(name) => (depth, name.clone(), *below),
            &Request::Pop(asked) if depth > 1 => return self.exit_down_to(depth.min(asked) - 1),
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
            self.ctx.state.insert_boxed(value, SceneId::NONE);
        }
        self.enter(name, below, fill)
    }

    fn prepare(&mut self, name: &str) -> Result<Option<Fill>> {
        let sources = self.ctx.scenes.sources.clone();
        sources
            .iter()
            .find_map(|source| source.prepare(self.ctx, name).transpose())
            .transpose()
    }

    fn enter(&mut self, name: String, below: Below, fill: Option<Fill>) -> Result {
        let id = self.ctx.scenes.unused_id();
        let set_aside = (below == Below::Hidden).then(|| self.hide_all(id));
        self.ctx.scenes.stack.push(Entry {
            name: name.clone(),
            ticks: 0,
            id,
            below,
            set_aside,
        });
        self.ctx.scenes.fade.expect_slow_frame();
        self.stack_changed();
        self.announce(SceneEntering {
            id,
            name: name.clone(),
            below,
        })?;
        if let Some(fill) = fill {
            fill(self.ctx)?;
            self.schedule.flush(self.ctx)?;
        }
        self.schedule.run_enter(&name, self.ctx)
    }

    fn hide_all(&mut self, under: SceneId) -> SetAside {
        let ctx = &mut *self.ctx;
        let groups: Vec<_> = ctx.scenes.ids().map(|id| id.0).collect();
        ctx.world.make_dormant(&groups, under.0);
        let set_aside = SetAside {
            time_scale: ctx.time.scale(),
            paused: ctx.time.is_paused(),
            background: ctx.draw.background(),
        };
        ctx.time.set_scale(1.0);
        ctx.time.set_paused(false);
        set_aside
    }

    pub(crate) fn exit_down_to(&mut self, kept: usize) -> Result {
        (kept..self.ctx.scenes.stack.len())
            .map(|_| self.exit())
            .fold(Ok(()), first_error)
    }

    fn exit(&mut self) -> Result {
        let Some(Entry {
            id,
            name,
            below,
            set_aside,
            ..
        }) = self.ctx.scenes.stack.last().cloned()
        else {
            return Ok(());
        };
        let outcome = self.schedule.run_exit(&name, self.ctx);
        self.ctx.world.despawn_group(id.0);
        self.ctx.state.remove_scoped();
        self.ctx.scenes.stack.pop();
        self.ctx.world.wake(id.0);
        if let Some(old) = set_aside {
            self.ctx.time.set_scale(old.time_scale);
            self.ctx.time.set_paused(old.paused);
            self.ctx.draw.set_background(old.background);
        }
        self.stack_changed();
        first_error(outcome, self.announce(SceneExited { id, name, below }))
    }

    pub(crate) fn tell_schedule(&mut self) {
        let scenes = &self.ctx.scenes;
        let shown = scenes.stack.iter().filter(|it| !scenes.is_hidden(it.id));
        let mut names: Vec<_> = shown.clone().map(|it| it.name.as_str()).collect();
        self.schedule.set_scenes(names.pop(), &names);
        for entry in shown.filter(|it| scenes.is_running(it.id)) {
            self.schedule.keep_scene_running(&entry.name);
        }
        scenes.owner.set(scenes.id());
    }

    fn stack_changed(&mut self) {
        self.tell_schedule();
        self.ctx.update_owner();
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
