use crate::Events;
use njin_core::Result;

/// What a [`Schedule`](crate::Schedule) needs from the context that its systems share.
pub trait Host: 'static {
    /// The context's event queues. Always return the same ones.
    fn events(&mut self) -> &mut Events;

    /// Says who is about to use the context: a system, condition, hook or listener.
    ///
    /// Each has its own `id`, counted from 1 and fixed for the life of the schedule. Id 0 is the
    /// schedule's caller, and is announced whenever control goes back to it.
    #[inline]
    fn before_system(&mut self, id: u32, name: &str) {
        let _ = (id, name);
    }

    /// Says whether the system about to run, with its conditions, does so only to draw a covered
    /// scene. It is said to be false again when the phase ends.
    #[inline]
    fn set_covered(&mut self, covered: bool) {
        let _ = covered;
    }

    /// Names the scene that the system about to run is tied to, if that one
    /// [keeps running](crate::Schedule::keep_scene_running) under the current one.
    #[inline]
    fn set_running_below(&mut self, scene: Option<&str>) {
        let _ = scene;
    }

    /// Called when a system, condition, hook or listener has returned, even with an error, and
    /// before the events it triggered are delivered. An error counts as that system's.
    #[inline]
    fn after_system(&mut self) -> Result {
        Ok(())
    }
}
