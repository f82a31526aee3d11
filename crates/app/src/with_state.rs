use crate::Context;
use njin_schedule::{SystemOutput, Wrapped};

/// Makes a system of a function that also takes a value from `ctx.state`, so that it can pass the
/// whole context on while it holds the value. The value is absent from `ctx.state` meanwhile.
/// If there is none, that is the system's error.
///
/// ```
/// # use njin_app::{Context, Systems, with_state};
/// # use njin_schedule::Phase;
/// struct Board { cards: Vec<u8> }
/// fn deal(ctx: &mut Context, board: &mut Board) {
///     board.cards.push(ctx.rng.range(0..52));
/// }
/// fn setup(systems: &mut Systems) {
///     systems.add(Phase::Update, with_state(deal));
/// }
/// ```
pub fn with_state<T, F, R>(mut system: F) -> impl FnMut(&mut Context) -> Wrapped<F>
where
    T: 'static,
    F: FnMut(&mut Context, &mut T) -> R,
    R: SystemOutput,
{
    move |ctx| {
        let outcome = ctx.state.lend::<T>().and_then(|mut loan| {
            let outcome = system(ctx, loan.value()).into_result();
            ctx.state.take_back::<T>(loan);
            outcome
        });
        Wrapped::new(outcome)
    }
}
