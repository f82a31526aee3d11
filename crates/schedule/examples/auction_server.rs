//! A server with no window: three bidders, two scenes, and events between them.

use njin_core::Result;
use njin_schedule::{Events, Host, Module, Phase, Schedule, Systems};

#[derive(Default)]
struct Auction {
    events: Events,
    leader: Option<&'static str>,
    price: u32,
    quiet_rounds: u32,
}

impl Host for Auction {
    fn events(&mut self) -> &mut Events {
        &mut self.events
    }
}

struct Bid {
    bidder: &'static str,
    amount: u32,
}

fn bidder(bidder: &'static str, budget: u32) -> impl FnMut(&mut Auction) {
    move |auction| {
        let amount = auction.price + 10;
        if auction.leader != Some(bidder) && amount <= budget {
            auction.events.trigger(Bid { bidder, amount });
        }
    }
}

fn accept(auction: &mut Auction, bid: &Bid) {
    println!("{} bids {}", bid.bidder, bid.amount);
    auction.leader = Some(bid.bidder);
    auction.price = bid.amount;
    auction.quiet_rounds = 0;
}

fn count_down(auction: &mut Auction) {
    auction.quiet_rounds += 1;
}

fn sell(auction: &mut Auction) -> Result {
    let winner = auction.leader.ok_or("nobody bid")?;
    println!("sold to {winner} for {}", auction.price);
    Ok(())
}

fn setup(systems: &mut Systems<Auction>) {
    for (name, budget) in [("Ada", 30), ("Bao", 70), ("Cyd", 50)] {
        let bid = systems.add(Phase::Update, bidder(name, budget));
        bid.named(name).after(count_down).in_scene("bidding");
    }
    systems.add(Phase::Update, count_down);
    systems.on_event(accept);
    systems.on_enter("closed", sell);
}

fn main() -> Result {
    let mut schedule = Schedule::new();
    schedule.register(Module::new("auction", setup));
    schedule.set_timings_enabled(true);
    println!("{}", schedule.mermaid());

    let mut auction = Auction::default();
    schedule.set_scenes(Some("bidding"), &[]);
    while auction.quiet_rounds < 3 {
        schedule.run_phase(Phase::Update, &mut auction)?;
        schedule.deliver_events(&mut auction)?;
    }
    schedule.set_scenes(Some("closed"), &[]);
    schedule.run_enter("closed", &mut auction)?;

    println!();
    for system in schedule.timings() {
        let (calls, time) = (system.calls(), system.time());
        println!("{calls} calls {time:>9.1?}  {}", system.name());
    }
    Ok(())
}
