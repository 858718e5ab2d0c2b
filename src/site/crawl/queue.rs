//! The queue of one step. An address is taken, then finished, then closed in the order of taking.

use indexmap::IndexSet;

use crate::site::limits;

#[derive(Default)]
pub struct Queue {
    addresses: IndexSet<String, foldhash::fast::RandomState>,
    /// For each address taken.
    is_finished: Vec<bool>,
    closed: usize,
    turned_away: usize,
}

impl Queue {
    pub fn has(&self, address: &str) -> bool {
        self.addresses.contains(address)
    }

    /// Whether it has the address, and has not closed it.
    pub fn is_waiting(&self, address: &str) -> bool {
        self.addresses.get_index_of(address).is_some_and(|place| place >= self.closed)
    }

    pub fn add(&mut self, address: &str) {
        if self.addresses.len() < limits::QUEUED {
            self.addresses.insert(address.into());
        } else {
            self.turn_away(1);
        }
    }

    pub fn turn_away(&mut self, count: usize) {
        self.turned_away += count;
    }

    pub fn peek(&self) -> Option<&String> {
        self.addresses.get_index(self.taken())
    }

    pub fn take(&mut self) -> Option<(usize, String)> {
        let next = (self.taken(), self.peek()?.clone());
        self.is_finished.push(false);
        Some(next)
    }

    pub fn finish(&mut self, place: usize) {
        self.is_finished[place] = true;
    }

    pub fn close_next(&mut self) -> Option<String> {
        self.is_finished.get(self.closed).filter(|is_finished| **is_finished)?;
        self.closed += 1;
        Some(self.addresses[self.closed - 1].clone())
    }

    pub fn taken(&self) -> usize {
        self.is_finished.len()
    }

    pub fn open(&self) -> usize {
        self.taken() - self.closed
    }

    pub fn left(&self) -> usize {
        self.addresses.len() - self.closed + self.turned_away
    }
}
