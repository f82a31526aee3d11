mod director;
mod events;
mod fade;
mod stack;

pub(crate) use director::{Director, first_error};
pub use events::{Lifecycle, SceneEntering, SceneExited, SceneId};
pub use stack::{Below, SceneOwner};

use crate::Context;
use crate::state::{Boxed, StateRules};
use fade::Fade;
use njin_core::{Color, Result, Time};
use stack::Entry;
use std::rc::Rc;

/// Provides scenes that no hook or system need name, such as those in files.
pub trait SceneSource {
    /// The scenes it has, for the error about an unknown one.
    fn names(&self, ctx: &Context) -> Vec<String>;

    /// Gets a scene ready, or returns `None` if it has none of that name. No scene has exited yet,
    /// so an error leaves the world as it was. The closure runs on entering, before the enter hooks.
    fn prepare(
        &self,
        ctx: &mut Context,
        name: &str,
    ) -> Result<Option<Box<dyn FnOnce(&mut Context) -> Result>>>;
}

enum Request {
    Set(String),
    SetWith(String, Boxed),
    Load(String, Boxed),
    /// Of the scene at this depth, or the top one if the stack is lower by then.
    Restart(usize),
    Push(String, Below),
    /// Of the scene at this depth with those above it, or of the top one if the stack is lower.
    Pop(usize),
}

impl Request {
    fn set_with<T: 'static>(name: String, value: T) -> Self {
        Self::SetWith(name, Boxed::new(value))
    }

    fn try_clone(&self, rules: &StateRules) -> Result<Self> {
        Ok(match self {
            Self::Set(name) => Self::Set(name.clone()),
            Self::SetWith(name, value) => Self::SetWith(name.clone(), value.try_clone(rules)?),
            Self::Load(name, value) => Self::Load(name.clone(), value.try_clone(rules)?),
            &Self::Restart(depth) => Self::Restart(depth),
            Self::Push(name, below) => Self::Push(name.clone(), *below),
            &Self::Pop(depth) => Self::Pop(depth),
        })
    }
}

/// The stack of scenes. A request is carried out at the start of the next frame, and the last one
/// wins. An unknown name is an error then.
pub struct Scenes {
    stack: Vec<Entry>,
    owner: SceneOwner,
    /// The scene of the running system, if that one runs under the current scene.
    pub(crate) acting_below: Option<SceneId>,
    last_id: SceneId,
    request: Option<Request>,
    /// Waits for the fade to hide the picture.
    faded_request: Option<Request>,
    /// A push that waits for a load.
    next_request: Option<Request>,
    /// A request whose scene has a broken file, and the time at which to try it again.
    held_request: Option<(Request, f64)>,
    /// Whether such a request is held. Otherwise it is an error.
    pub(crate) waits_for_broken_files: bool,
    fade: Fade,
    sources: Vec<Rc<dyn SceneSource>>,
    /// Those that a hook or a system names.
    pub(crate) in_code: Vec<String>,
    pub(crate) covered: bool,
    in_tick: bool,
}

impl Scenes {
    pub(crate) fn new(start: Option<&str>) -> Self {
        Self {
            stack: Vec::new(),
            owner: SceneOwner::default(),
            acting_below: None,
            last_id: SceneId::NONE,
            in_code: Vec::new(),
            covered: false,
            in_tick: false,
            request: start.map(|name| Request::Set(name.into())),
            faded_request: None,
            next_request: None,
            held_request: None,
            waits_for_broken_files: false,
            fade: Fade::default(),
            sources: Vec::new(),
        }
    }

    /// Every scene that a hook, a system or a source names.
    pub fn names(&self, ctx: &Context) -> Vec<String> {
        let mut names = self.in_code.clone();
        for name in self.sources.iter().flat_map(|source| source.names(ctx)) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// The scene on top, once there is one.
    pub fn current(&self) -> Option<&str> {
        self.stack().next_back()
    }

    /// The current scene and those it covers, the bottom one first.
    pub fn stack(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.stack.iter().map(|entry| entry.name.as_str())
    }

    /// The id of the scene on top, or [`SceneId::NONE`].
    pub fn id(&self) -> SceneId {
        self.ids().next_back().unwrap_or_default()
    }

    /// The ids of the [`stack`](Self::stack).
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = SceneId> {
        self.stack.iter().map(|entry| entry.id)
    }

    /// Whether the running system belongs to a scene that another one covers.
    pub fn is_covered(&self) -> bool {
        self.covered || self.acting_below.is_some()
    }

    /// Exits every scene, the top one first, and enters this one. If it is already the current
    /// one, nothing happens.
    ///
    /// ```
    /// # use njin_app::{App, Config, Module};
    /// # let scenes = Module::new("scenes", |systems| for name in ["play", "menu"] { systems.on_enter(name, |_| ()); });
    /// # let mut game = App::new(Config::new("doc").start_scene("play")).register(scenes).headless()?;
    /// # let ctx = game.context();
    /// ctx.scenes.set("menu");
    /// game.step()?;
    /// assert_eq!(game.context().scenes.current(), Some("menu"));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn set(&mut self, name: impl Into<String>) {
        self.ask(Request::Set(name.into()));
    }

    /// Like [`set`](Self::set), even for the current scene, and puts `value` in `ctx.state` before
    /// the enter hooks. It stays there, so a restart finds it too.
    ///
    /// ```
    /// # use njin_app::{App, Config, Module};
    /// # let scenes = Module::new("scenes", |systems| for name in ["play", "menu"] { systems.on_enter(name, |_| ()); });
    /// # let mut game = App::new(Config::new("doc").start_scene("play")).register(scenes).headless()?;
    /// # let ctx = game.context();
    /// struct Level(u32);
    /// ctx.scenes.set_with("play", Level(2));
    /// game.step()?;
    /// assert_eq!(game.context().state.get::<Level>().0, 2);
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn set_with<T: 'static>(&mut self, name: impl Into<String>, value: T) {
        self.ask(Request::set_with(name.into(), value));
    }

    /// [`set_with`](Self::set_with), for loading a saved game. It also outlasts the requests that a
    /// menu makes as it closes: `pop`, and `set` or `fade` to the same scene. A `push` follows it.
    pub fn load_with<T: 'static>(&mut self, name: impl Into<String>, value: T) {
        self.ask(Request::Load(name.into(), Boxed::new(value)));
    }

    /// The value of a [`load_with`](Self::load_with) that has yet to be carried out.
    pub fn loading<T: 'static>(&self) -> Option<&T> {
        let held = self.held_request.as_ref().map(|(request, _)| request);
        match self.request.as_ref().or(held)? {
            Request::Load(_, boxed) => boxed.value.downcast_ref(),
            _ => None,
        }
    }

    /// Exits the current scene and enters it again. Those it covers stay.
    ///
    /// ```
    /// # use njin_app::{App, Config, Module};
    /// # let scenes = Module::new("scenes", |systems| for name in ["play", "menu"] { systems.on_enter(name, |_| ()); });
    /// # let mut game = App::new(Config::new("doc").start_scene("play")).register(scenes).headless()?;
    /// # let ctx = game.context();
    /// let bullet = ctx.world.spawn(());
    /// ctx.scenes.restart();
    /// game.step()?;
    /// assert!(!game.context().world.contains(bullet));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn restart(&mut self) {
        self.ask(Request::Restart(usize::MAX));
    }

    /// Lays a scene over the current one, which keeps its entities and its render systems. Its
    /// other systems and game time stop until [`pop`](Self::pop). A scene that is already in the
    /// stack is not pushed again.
    ///
    /// ```
    /// # use njin_app::{App, Config, Module};
    /// # let scenes = Module::new("scenes", |systems| for name in ["play", "menu"] { systems.on_enter(name, |_| ()); });
    /// # let mut game = App::new(Config::new("doc").start_scene("play")).register(scenes).headless()?;
    /// # let ctx = game.context();
    /// ctx.scenes.push("menu");
    /// game.step()?;
    /// assert!(game.context().scenes.stack().eq(["play", "menu"]));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn push(&mut self, name: impl Into<String>) {
        self.push_over(name, Below::Paused);
    }

    /// Like [`push`](Self::push), and says what becomes of the scenes below.
    ///
    /// ```
    /// # use njin_app::{App, Below, Config, Module};
    /// # let scenes = Module::new("scenes", |systems| for name in ["town", "battle"] { systems.on_enter(name, |_| ()); });
    /// # let mut game = App::new(Config::new("doc").start_scene("town")).register(scenes).headless()?;
    /// # let ctx = game.context();
    /// let town = ctx.scenes.id();
    /// ctx.scenes.push_over("battle", Below::Hidden);
    /// game.step()?;
    /// assert!(game.context().scenes.is_hidden(town));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn push_over(&mut self, name: impl Into<String>, below: Below) {
        let place = match self.request {
            Some(Request::Load(..)) => &mut self.next_request,
            _ => &mut self.request,
        };
        *place = Some(Request::Push(name.into(), below));
    }

    /// Exits a pushed scene and resumes the one under it. With none under it, nothing happens.
    ///
    /// ```
    /// # use njin_app::{App, Config, Module};
    /// # let scenes = Module::new("scenes", |systems| for name in ["play", "menu"] { systems.on_enter(name, |_| ()); });
    /// # let mut game = App::new(Config::new("doc").start_scene("play")).register(scenes).headless()?;
    /// # let ctx = game.context();
    /// ctx.scenes.push("menu");
    /// game.step()?;
    /// game.context().scenes.pop();
    /// game.step()?;
    /// assert_eq!(game.context().scenes.current(), Some("play"));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn pop(&mut self) {
        match self.request {
            Some(Request::Load(..)) => self.next_request = None,
            _ => self.request = Some(Request::Pop(usize::MAX)),
        }
    }

    /// Fades out, does what [`set`](Self::set) does, and fades in. The game runs on meanwhile.
    ///
    /// A later fade takes over from where the picture is, so this may be called every frame. A
    /// later `set`, `set_with` or `restart` calls the fade off; `push` and `pop` leave it be.
    ///
    /// ```
    /// # use njin_app::{App, Config, Module};
    /// # let scenes = Module::new("scenes", |systems| for name in ["play", "menu"] { systems.on_enter(name, |_| ()); });
    /// # let mut game = App::new(Config::new("doc").start_scene("play")).register(scenes).headless()?;
    /// # let ctx = game.context();
    /// ctx.scenes.fade("menu");
    /// game.steps(60)?;
    /// assert_eq!(game.context().scenes.current(), Some("menu"));
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn fade(&mut self, name: impl Into<String>) {
        self.ask_faded(Request::Set(name.into()));
    }

    /// [`set_with`](Self::set_with) behind a [`fade`](Self::fade).
    pub fn fade_with<T: 'static>(&mut self, name: impl Into<String>, value: T) {
        self.ask_faded(Request::set_with(name.into(), value));
    }

    /// [`restart`](Self::restart) behind a [`fade`](Self::fade). A scene that is pushed meanwhile
    /// exits first.
    pub fn fade_restart(&mut self) {
        self.ask_faded(Request::Restart(self.stack.len().max(1)));
    }

    /// [`push_over`](Self::push_over) behind a [`fade`](Self::fade).
    pub fn fade_push(&mut self, name: impl Into<String>, below: Below) {
        self.ask_faded(Request::Push(name.into(), below));
    }

    /// [`pop`](Self::pop) behind a [`fade`](Self::fade). A scene that is pushed meanwhile exits too.
    pub fn fade_pop(&mut self) {
        self.ask_faded(Request::Pop(self.stack.len()));
    }

    /// Whether a fade has been asked for and is not over.
    pub fn is_fading(&self) -> bool {
        self.faded_request.is_some() || !self.fade.is_clear()
    }

    /// Sets the colour of fades; black by default.
    pub fn set_fade_color(&mut self, color: Color) {
        self.fade.color = color;
    }

    /// Sets how many real seconds fades take each way; 0.35 by default.
    pub fn set_fade_seconds(&mut self, fade_out: f32, fade_in: f32) {
        (self.fade.out_seconds, self.fade.in_seconds) = (fade_out, fade_in);
    }

    /// Adds a source of scenes. Of several that have a scene, the first added provides it.
    pub fn add_source(&mut self, source: impl SceneSource + 'static) {
        self.sources.push(Rc::new(source));
    }

    pub(crate) fn try_clone(&self, rules: &StateRules) -> Result<Self> {
        let copy = |request: &Option<Request>| request.as_ref().map(|it| it.try_clone(rules));
        let held =
            (self.held_request.as_ref()).map(|(it, at)| it.try_clone(rules).map(|it| (it, *at)));
        Ok(Self {
            stack: self.stack.clone(),
            owner: self.owner.clone(),
            request: copy(&self.request).transpose()?,
            faded_request: copy(&self.faded_request).transpose()?,
            next_request: copy(&self.next_request).transpose()?,
            held_request: held.transpose()?,
            sources: self.sources.clone(),
            in_code: self.in_code.clone(),
            ..*self
        })
    }

    pub(crate) fn begin_tick(&mut self, time: &Time) {
        self.in_tick = true;
        self.count_tick();
        if self.fade.counts_ticks(time) && !self.fade.skips_tick() {
            self.advance_fade(time.fixed_delta());
        }
    }

    pub(crate) fn end_tick(&mut self) {
        self.in_tick = false;
    }

    /// Whether the next frame will start by changing the stack.
    pub fn will_switch(&self) -> bool {
        match &self.request {
            _ if self.fade_is_due() => true,
            Some(Request::Set(name)) => self.current() != Some(name),
            Some(Request::Push(name, _)) => !self.contains(name),
            Some(Request::Pop(_)) => self.stack.len() > 1,
            request => request.is_some(),
        }
    }

    pub(crate) fn fade_cover(&self) -> Option<Color> {
        self.fade.cover()
    }

    fn contains(&self, name: &str) -> bool {
        self.stack().any(|other| other == name)
    }

    fn unused_id(&mut self) -> SceneId {
        loop {
            self.last_id.0 = self.last_id.0 % u16::MAX + 1;
            if self.ids().all(|id| id != self.last_id) {
                return self.last_id;
            }
        }
    }

    /// Whether game time will be stopped once this frame's request is carried out.
    pub(crate) fn will_pause(&self) -> bool {
        let depth = self.stack.len();
        let due = self.faded_request.as_ref().filter(|_| self.fade_is_due());
        let (kept, pushed) = match due.or(self.request.as_ref()) {
            Some(Request::Push(name, below)) if !self.contains(name) => (depth, Some(*below)),
            Some(&Request::Pop(asked)) => (depth.min(asked).saturating_sub(1), None),
            Some(Request::Set(name)) if self.current() != Some(name) => (0, None),
            Some(Request::SetWith(..) | Request::Load(..)) => (0, None),
            Some(&Request::Restart(asked)) => (depth.min(asked), None),
            _ => (depth, None),
        };
        let stack = self.stack[..kept].iter().map(|entry| entry.below);
        // The bottom scene has none below it.
        let covers = stack.chain(pushed).skip(1);
        covers.filter(|it| *it != Below::Running).last() == Some(Below::Paused)
    }

    fn ask(&mut self, request: Request) {
        if !self.is_loading_for(&request) {
            (self.request, self.next_request, self.faded_request) = (Some(request), None, None);
        }
    }

    fn ask_faded(&mut self, request: Request) {
        if !self.is_loading_for(&request) {
            self.request
                .take_if(|earlier| !matches!(earlier, Request::Push(..) | Request::Pop(_)));
            (self.next_request, self.faded_request) = (None, Some(request));
            self.fade.began_in_tick = self.in_tick;
        }
    }

    /// Whether a load is about to enter the scene that `request` asks for.
    fn is_loading_for(&self, request: &Request) -> bool {
        matches!((&self.request, request), (Some(Request::Load(saved, _)), Request::Set(name)) if saved == name)
    }

    fn fade_has_work(&self) -> bool {
        match &self.faded_request {
            Some(Request::Set(name)) => self.current() != Some(name),
            Some(Request::Push(name, _)) => !self.contains(name),
            &Some(Request::Pop(depth)) => (2..=self.stack.len()).contains(&depth),
            other => other.is_some(),
        }
    }

    fn fade_is_due(&self) -> bool {
        self.fade.is_opaque() && self.fade_has_work()
    }

    /// Moves the fade on by `seconds`, and returns the request to carry out in this frame.
    fn due_request(&mut self, time: &Time) -> Option<Request> {
        let plain = std::mem::replace(&mut self.request, self.next_request.take());
        if self.fade_is_due() {
            return self.faded_request.take();
        }
        if !self.fade.counts_ticks(time) {
            self.advance_fade(time.delta_real());
        }
        plain
    }

    fn advance_fade(&mut self, seconds: f32) {
        if self.fade_has_work() {
            self.fade.thicken(seconds);
        } else {
            self.faded_request = None;
            self.fade.thin(seconds);
        }
    }
}
