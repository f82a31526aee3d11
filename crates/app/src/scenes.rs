use crate::{Context, State};
use njin_core::Result;
use njin_schedule::Schedule;

enum Request {
    Set(String),
    SetWith(String, Box<dyn FnOnce(&mut State)>),
    Restart,
    Push(String),
    Pop,
}

/// The stack of scenes. A request is carried out at the start of the next frame, and the last one
/// wins. An unknown name is an error then.
pub struct Scenes {
    stack: Vec<String>,
    request: Option<Request>,
}

impl Scenes {
    pub(crate) fn new(start: Option<&str>) -> Self {
        Self {
            stack: Vec::new(),
            request: start.map(|name| Request::Set(name.into())),
        }
    }

    /// The scene on top, once there is one.
    pub fn current(&self) -> Option<&str> {
        self.stack.last().map(String::as_str)
    }

    /// The current scene and those it covers, the bottom one first.
    pub fn stack(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.stack.iter().map(String::as_str)
    }

    /// Exits every scene, the top one first, and enters this one. If it is already the current
    /// one, nothing happens.
    pub fn set(&mut self, name: impl Into<String>) {
        self.request = Some(Request::Set(name.into()));
    }

    /// Like [`set`](Self::set), even for the current scene, and puts `value` in `ctx.state` before
    /// the enter hooks. It stays there, so a restart finds it too.
    pub fn set_with<T: 'static>(&mut self, name: impl Into<String>, value: T) {
        self.request = Some(Request::SetWith(
            name.into(),
            Box::new(|state| state.insert(value)),
        ));
    }

    /// Exits the current scene and enters it again. Those it covers stay.
    pub fn restart(&mut self) {
        self.request = Some(Request::Restart);
    }

    /// Lays a scene over the current one, which keeps its entities and its render systems. Its
    /// other systems and game time stop until [`pop`](Self::pop). A scene that is already in the
    /// stack is not pushed again.
    pub fn push(&mut self, name: impl Into<String>) {
        self.request = Some(Request::Push(name.into()));
    }

    /// Exits a pushed scene and resumes the one under it. With none under it, nothing happens.
    pub fn pop(&mut self) {
        self.request = Some(Request::Pop);
    }

    /// Whether one scene will cover another once the request is carried out.
    pub(crate) fn will_cover(&self) -> bool {
        let depth = self.stack.len();
        match &self.request {
            Some(Request::Push(name)) if !self.stack.contains(name) => depth > 0,
            Some(Request::Pop) => depth > 2,
            Some(Request::Set(name)) if self.current() != Some(name) => false,
            Some(Request::SetWith(..)) => false,
            _ => depth > 1,
        }
    }
}

/// Carries out scene requests.
pub(crate) struct Director<'a> {
    pub(crate) schedule: &'a mut Schedule<Context>,
    pub(crate) ctx: &'a mut Context,
}

impl Director<'_> {
    pub(crate) fn switch(&mut self) -> Result {
        let scenes = &mut self.ctx.scenes;
        match scenes.request.take() {
            Some(Request::Set(name)) if scenes.current() != Some(&name) => {
                self.replace(name, |_| ())
            }
            Some(Request::SetWith(name, insert)) => self.replace(name, insert),
            Some(Request::Restart) => match scenes.stack.last().cloned() {
                Some(name) => self.exit().and_then(|()| self.enter(name)),
                None => Ok(()),
            },
            Some(Request::Push(name)) if !scenes.stack.contains(&name) => {
                self.check_known(&name)?;
                self.enter(name)
            }
            Some(Request::Pop) if scenes.stack.len() > 1 => self.exit(),
            _ => Ok(()),
        }
    }

    /// Exits every scene, whatever fails, and returns the first error.
    pub(crate) fn exit_all(&mut self) -> Result {
        (0..self.ctx.scenes.stack.len())
            .map(|_| self.exit())
            .fold(Ok(()), first_error)
    }

    fn replace(&mut self, name: String, prepare: impl FnOnce(&mut State)) -> Result {
        self.check_known(&name)?;
        self.exit_all()?;
        prepare(&mut self.ctx.state);
        self.enter(name)
    }

    fn check_known(&self, name: &str) -> Result {
        if self.schedule.scene_names().any(|known| known == name) {
            return Ok(());
        }
        let known: Vec<_> = self.schedule.scene_names().collect();
        Err(format!("there is no scene {name:?}; the known ones are {known:?}").into())
    }

    fn enter(&mut self, name: String) -> Result {
        self.ctx.scenes.stack.push(name.clone());
        self.stack_changed();
        self.schedule.run_enter(&name, self.ctx)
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
    }
}

/// Keeps the earlier error, and logs a later one so that it is not lost.
pub(crate) fn first_error(earlier: Result, later: Result) -> Result {
    if let (Err(_), Err(error)) = (&earlier, &later) {
        tracing::error!("{error}");
    }
    earlier.and(later)
}
