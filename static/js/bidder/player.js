// All that a guest or an account keeps in this browser: a store for each opponent. Classic's is
// exactly what version 1 wrote, so a page of that version can stay open beside this one.
import { withGuests, withProfile, withoutResults } from "./progress.js";
import { salesIn } from "./records.js";
import { OPPONENTS, isUnderWay, opponentOf } from "./rules.js";
import { Store } from "./storage.js";

export class Player {
  /** By opponent. */
  stores;

  constructor(accountKey) {
    this.stores = Object.fromEntries(OPPONENTS.map((name) => [name, new Store(accountKey, name)]));
  }

  /** The sale on the page, or null. An older page deals a Classic sale whenever it finds none. */
  get sale() {
    return this.stores.expert.read().sale ?? this.stores.classic.read().sale;
  }

  set sale(sale) {
    const own = sale && this.storeOf(sale);
    // Its own store goes first, so that another tab never finds the page empty and deals.
    own?.update((progress) => ({ ...progress, sale }));
    for (const store of Object.values(this.stores)) {
      if (store !== own && store.read().sale) store.update((progress) => ({ ...progress, sale: null }));
    }
  }

  get saving() {
    return this.stores.classic.read().saving;
  }

  set saving(saving) {
    this.stores.classic.update((progress) => ({ ...progress, saving }));
  }

  get outbox() {
    return Object.values(this.stores).flatMap((store) => store.read().outbox);
  }

  get hasUnsavedResults() {
    return this.outbox.length > 0 || Object.values(this.stores).some((store) => salesIn(store.read().records));
  }

  get isKept() {
    return Object.values(this.stores).every((store) => store.isKept);
  }

  storeOf(sale) {
    return this.stores[opponentOf(sale)];
  }

  /** Takes in what a page from the server says is on the profile. */
  learn({ records, expertRecords, savedKeys }) {
    this.stores.classic.update((progress) => withProfile(progress, records, savedKeys));
    this.stores.expert.update((progress) => withProfile(progress, expertRecords, savedKeys));
  }

  /** Moves a guest's records and sale here. The guest keeps whatever could not be stored. */
  takeOver(guest) {
    for (const [opponent, store] of Object.entries(this.stores)) {
      const guests = guest.stores[opponent];
      if (!salesIn(guests.read().records)) continue;
      store.update((progress) => withGuests(progress, guests.read()));
      if (store.isKept) guests.update(withoutResults);
    }
    const [own, brought] = [this.sale, guest.sale];
    if (!brought || (own && (isUnderWay(own) || !isUnderWay(brought)))) return;
    this.sale = brought;
    if (this.isKept) guest.sale = null;
  }
}
