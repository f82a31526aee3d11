use njin_core::Result;
use std::any::{Any, TypeId, type_name};
use std::collections::{BTreeMap, VecDeque};
use std::{fmt, rc::Rc};

/// Events on their way to listeners. Any `'static` value is an event; one that nobody listens to
/// is dropped when its turn comes.
#[derive(Default)]
pub struct Events {
    pub(crate) queued: Lane,
    pub(crate) on_tick: Lane,
    pub(crate) triggered: Lane,
    /// The types that have a listener, once a schedule has said.
    pub(crate) heard: Option<Rc<[TypeId]>>,
}

impl Events {
    /// No events.
    pub fn new() -> Self {
        Self::default()
    }

    /// Holds `event` until the next delivery, which a game makes right after `PostUpdate`.
    ///
    /// Events arrive in the order queued, whatever their types. One queued during a delivery waits
    /// for the next.
    ///
    /// ```
    /// # use njin_schedule::{Events, Host, Module, Phase, Schedule, Systems};
    /// # #[derive(Default)] struct Game { log: String, events: Events }
    /// # impl Host for Game { fn events(&mut self) -> &mut Events { &mut self.events } }
    /// # let (mut game, mut schedule) = (Game::default(), Schedule::<Game>::new());
    /// struct Died(&'static str);
    /// schedule.register(Module::<Game>::new("rules", |systems| {
    ///     systems.on_event(|game, died: &Died| game.log += died.0);
    /// }));
    /// game.events.enqueue(Died("bat"));
    /// assert_eq!(game.log, "");
    /// schedule.deliver_events(&mut game)?;
    /// assert_eq!(game.log, "bat");
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn enqueue<E: 'static>(&mut self, event: E) {
        self.queued.push(event);
    }

    /// Like [`enqueue`](Self::enqueue), but a game delivers it at the end of this tick, or of the next
    /// if none is running. So the frame rate does not decide when it arrives.
    pub fn enqueue_on_tick<E: 'static>(&mut self, event: E) {
        self.on_tick.push(event);
    }

    /// A copy of the events that are waiting. It is an error if `types` lacks one of them.
    pub fn try_clone(&self, types: &CopyableEvents) -> Result<Self> {
        Ok(Self {
            queued: self.queued.try_clone(types)?,
            on_tick: self.on_tick.try_clone(types)?,
            triggered: self.triggered.try_clone(types)?,
            heard: self.heard.clone(),
        })
    }

    /// Delivers `event` as soon as the running system returns.
    ///
    /// Triggered events arrive in the order triggered, and each reaches all its listeners before
    /// the next starts. Listeners may trigger more; a chain is taken to be endless, and is an error,
    /// once they have added 100,000 events plus 100 for each one that started it.
    ///
    /// ```
    /// # use njin_schedule::{Events, Host, Module, Phase, Schedule, Systems};
    /// # #[derive(Default)] struct Game { log: String, events: Events }
    /// # impl Host for Game { fn events(&mut self) -> &mut Events { &mut self.events } }
    /// # let (mut game, mut schedule) = (Game::default(), Schedule::<Game>::new());
    /// struct Died(&'static str);
    /// schedule.register(Module::<Game>::new("rules", |systems| {
    ///     systems.on_event(|game, died: &Died| game.log += died.0);
    ///     systems.add(Phase::Update, |game| game.events.trigger(Died("bat")));
    ///     systems.add(Phase::Update, |game| game.log += " first");
    /// }));
    /// schedule.run_phase(Phase::Update, &mut game)?;
    /// assert_eq!(game.log, "bat first");
    /// # Ok::<(), njin_core::Error>(())
    /// ```
    pub fn trigger<E: 'static>(&mut self, event: E) {
        self.triggered.push(event);
    }

    /// False if it is known that nothing listens for an `E`. Code that sends very many can then skip them.
    pub fn is_heard<E: 'static>(&self) -> bool {
        (self.heard.as_ref()).is_none_or(|types| types.contains(&TypeId::of::<E>()))
    }
}

/// The types of event that [`Events::try_clone`] can copy.
#[derive(Debug, Default)]
pub struct CopyableEvents(BTreeMap<TypeId, fn(&dyn Any) -> Box<dyn Queue>>);

impl CopyableEvents {
    /// Adds a type.
    pub fn add<E: Clone + 'static>(&mut self) {
        self.0.insert(TypeId::of::<E>(), |queue| {
            let queue = queue.downcast_ref::<VecDeque<E>>();
            Box::new(queue.expect("queues are keyed by type").clone())
        });
    }
}

impl fmt::Debug for Events {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Events")
            .field("queued", &self.queued.len())
            .field("on_tick", &self.on_tick.len())
            .field("triggered", &self.triggered.len())
            .finish()
    }
}

/// A first-in, first-out queue of mixed types. Each type has its own storage, so nothing is boxed.
#[derive(Default)]
pub(crate) struct Lane {
    order: VecDeque<TypeId>,
    queues: BTreeMap<TypeId, Box<dyn Queue>>,
}

trait Queue: Any {
    fn discard_front(&mut self);
    fn event_name(&self) -> &'static str;
}

impl<E: 'static> Queue for VecDeque<E> {
    fn discard_front(&mut self) {
        self.pop_front();
    }

    fn event_name(&self) -> &'static str {
        type_name::<E>()
    }
}

impl Lane {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.order.len()
    }

    pub(crate) fn next_type(&self) -> Option<TypeId> {
        self.order.front().copied()
    }

    /// Takes the next event, if it is an `E`.
    pub(crate) fn pop<E: 'static>(&mut self) -> Option<E> {
        self.order.pop_front_if(|next| *next == TypeId::of::<E>())?;
        self.queue().pop_front()
    }

    pub(crate) fn discard_next(&mut self) {
        let next = self.order.pop_front();
        if let Some(queue) = next.and_then(|next| self.queues.get_mut(&next)) {
            queue.discard_front();
        }
    }

    pub(crate) fn clear(&mut self) {
        while self.len() > 0 {
            self.discard_next();
        }
    }

    fn try_clone(&self, types: &CopyableEvents) -> Result<Self> {
        let mut queues = BTreeMap::new();
        for key in &self.order {
            let queue = &*self.queues[key];
            let Some(copy) = types.0.get(key) else {
                let (name, cure) = (queue.event_name(), "call `snapshot_event`");
                return Err(format!(
                    "the event `{name}` cannot be copied: derive `Clone` for it and {cure}"
                )
                .into());
            };
            queues.entry(*key).or_insert_with(|| copy(queue));
        }
        let order = self.order.clone();
        Ok(Self { order, queues })
    }

    fn push<E: 'static>(&mut self, event: E) {
        self.order.push_back(TypeId::of::<E>());
        self.queue().push_back(event);
    }

    fn queue<E: 'static>(&mut self) -> &mut VecDeque<E> {
        let queue: &mut dyn Any = self
            .queues
            .entry(TypeId::of::<E>())
            .or_insert_with(|| Box::new(VecDeque::<E>::new()))
            .as_mut();
        queue.downcast_mut().expect("queues are keyed by type")
    }
}
