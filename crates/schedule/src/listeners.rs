use crate::events::Lane;
use crate::roster::{Roster, SystemId};
use crate::{Events, Host};
use njin_core::{Error, Result};
use std::any::{Any, TypeId, type_name};
use std::collections::BTreeMap;

// Counting events, not depth, also stops a chain that doubles at each step before it fills memory.
const CHAIN_LIMIT: usize = 100_000;
const CHAIN_LIMIT_PER_START: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Delivery {
    Queued,
    OnTick,
    Triggered,
}

impl Delivery {
    fn lane(self, events: &mut Events) -> &mut Lane {
        match self {
            Self::Queued => &mut events.queued,
            Self::OnTick => &mut events.on_tick,
            Self::Triggered => &mut events.triggered,
        }
    }
}

struct Listener<C, E> {
    id: SystemId,
    run: Box<dyn FnMut(&mut C, &E) -> Result>,
}

/// The listeners of one event type `E`.
struct Route<C> {
    event_name: &'static str,
    /// A `Vec<Listener<C, E>>`.
    listeners: Box<dyn Any>,
    deliver: fn(&mut Listeners<C>, Delivery, &mut Roster, &mut C) -> Result,
}

/// Every listener, by event type.
pub(crate) struct Listeners<C> {
    routes: BTreeMap<TypeId, Route<C>>,
}

impl<C: Host> Listeners<C> {
    pub(crate) fn new() -> Self {
        Self {
            routes: BTreeMap::new(),
        }
    }

    pub(crate) fn types(&self) -> impl Iterator<Item = TypeId> {
        self.routes.keys().copied()
    }

    pub(crate) fn add<E: 'static>(
        &mut self,
        id: SystemId,
        run: impl FnMut(&mut C, &E) -> Result + 'static,
    ) {
        let run = Box::new(run);
        self.of::<E>().push(Listener { id, run });
    }

    /// Delivers the events queued so far, leaving those that their listeners queue.
    pub(crate) fn deliver_queued(
        &mut self,
        queue: Delivery,
        roster: &mut Roster,
        ctx: &mut C,
    ) -> Result {
        for _ in 0..queue.lane(ctx.events()).len() {
            self.deliver_next(queue, roster, ctx)?;
        }
        Ok(())
    }

    /// Follows up a call that ended in `outcome` by delivering what it triggered. After an error
    /// the triggers are dropped, or they would be put down to whichever system ran next.
    #[inline]
    pub(crate) fn settle(&mut self, outcome: Result, roster: &mut Roster, ctx: &mut C) -> Result {
        if ctx.events().triggered.len() == 0 {
            return outcome;
        }
        outcome
            .and_then(|()| self.deliver_triggered(roster, ctx))
            .inspect_err(|_| ctx.events().triggered.clear())
    }

    fn deliver_triggered(&mut self, roster: &mut Roster, ctx: &mut C) -> Result {
        let starts = ctx.events().triggered.len();
        let limit = starts + CHAIN_LIMIT + starts * CHAIN_LIMIT_PER_START;
        let mut delivered = 0;
        while let Some(event) = ctx.events().triggered.next_type() {
            self.deliver_next(Delivery::Triggered, roster, ctx)?;
            delivered += 1;
            if delivered + ctx.events().triggered.len() > limit {
                // The total just grew, so this event has a listener that feeds the chain.
                return Err(Error::new(format_args!(
                    "endless chain of triggered events: `{}` still triggers more after {limit}; \
                     enqueue it to spread the chain over frames",
                    self.routes[&event].event_name
                )));
            }
        }
        Ok(())
    }

    fn deliver_next(&mut self, delivery: Delivery, roster: &mut Roster, ctx: &mut C) -> Result {
        let lane = delivery.lane(ctx.events());
        match lane.next_type().and_then(|event| self.routes.get(&event)) {
            Some(route) => (route.deliver)(self, delivery, roster, ctx),
            None => {
                lane.discard_next();
                Ok(())
            }
        }
    }

    fn deliver<E: 'static>(
        &mut self,
        delivery: Delivery,
        roster: &mut Roster,
        ctx: &mut C,
    ) -> Result {
        let Some(event) = delivery.lane(ctx.events()).pop::<E>() else {
            return Ok(());
        };
        // By index, since what one listener triggers may be for this very list.
        for index in 0..self.of::<E>().len() {
            let Listener { id, run } = &mut self.of::<E>()[index];
            if !roster.is_in_scene(*id, false) {
                continue;
            }
            let outcome = roster.call(*id, ctx, |ctx| run(ctx, &event));
            match delivery {
                Delivery::Queued | Delivery::OnTick => self.settle(outcome, roster, ctx)?,
                // The loop in `deliver_triggered` picks up the rest, so chains do not recurse.
                Delivery::Triggered => outcome?,
            }
        }
        Ok(())
    }

    fn of<E: 'static>(&mut self) -> &mut Vec<Listener<C, E>> {
        let route = self.routes.entry(TypeId::of::<E>());
        let route = route.or_insert_with(|| Route {
            event_name: type_name::<E>(),
            listeners: Box::new(Vec::<Listener<C, E>>::new()),
            deliver: Self::deliver::<E>,
        });
        let listeners = route.listeners.downcast_mut();
        listeners.expect("routes are keyed by type")
    }
}
