/** Joins the parts of the page to the open conversation. */
import * as announcer from "./announcer.js";
import { get } from "./api.js";
import { applyBrand } from "./brand.js";
import * as composer from "./composer.js";
import { Conversation } from "./conversation.js";
import * as demo from "./demo.js";
import { host } from "./host.js";
import { browserLanguage, setLanguage } from "./language.js";
import { isEnquiry } from "./message.js";
import * as outbox from "./outbox.js";
import * as presence from "./presence.js";
import * as replies from "./replies.js";
import * as scrolling from "./scrolling.js";
import * as session from "./session.js";
import { setup } from "./setup.js";
import * as sidebar from "./sidebar.js";
import * as tracker from "./tracker.js";
import * as transcript from "./transcript.js";
import { fitAboveKeyboard } from "./viewport.js";
import * as welcome from "./welcome.js";
import * as widget from "./widget.js";

let conversation;
let joins = 0;
let starting = false;
let farewell; // The last word of a conversation that was erased, to show in the one that follows it.
let showsFarewell = false;

/** Opens the conversation that a link names, or that this browser had open, or else its newest. */
async function join() {
  const attempt = ++joins;
  const { current, conversations, starters } = await session.fetchSession(presence.explain);
  if (attempt !== joins) return; // A later call will know more.
  const isOurs = (id) => conversations.some((known) => known.id === id);
  const linked = session.takeLink();
  const id = [linked, session.lastOpen(), current].find(isOurs) ?? current;
  // What was written before there was a conversation, or in one whose session has ended, goes along.
  for (const previous of new Set([conversation?.id ?? session.lastOpen(), null])) {
    if (isOurs(previous)) continue;
    outbox.move(previous, id);
    composer.moveDraft(previous, id);
  }
  sidebar.list(conversations);
  welcome.offer(starters, say);
  open(id);
  if (linked && linked !== id) composer.complain("linkElsewhere");
  if (setup.demo) demo.load();
}

function open(id) {
  if (id === conversation?.id) return;
  conversation?.close();
  for (const part of [transcript, tracker, replies, announcer]) part.clear();
  conversation = new Conversation(id, {
    onEvents,
    onLive,
    onChange: draw,
    onRefused: composer.giveBack,
    onLost: join,
  });
  session.rememberOpen(id);
  sidebar.select(id);
  composer.openDraft(id);
  composer.addressTo(undefined);
  if (host) widget.note(id, []);
  if ((showsFarewell = Boolean(farewell))) transcript.append([farewell], id);
  farewell = undefined;
  scrolling.follow();
  draw();
}

/** Nothing of an erased conversation stays on the page, or goes along to the next. */
function leaveErased(notice) {
  conversation.close();
  for (const part of [transcript, tracker, replies, announcer]) part.clear();
  for (const { client_id } of outbox.waitingIn(conversation.id)) outbox.remove(client_id);
  composer.dropDraft();
  announcer.announce((farewell = notice));
  join();
}

async function startConversation() {
  if (starting || !conversation || isEmpty()) return composer.focus();
  starting = true;
  try {
    const started = await session.startConversation();
    sidebar.add(started);
    open(started.id);
    composer.focus();
  } catch {
    composer.complain("cannotStart");
  } finally {
    starting = false;
  }
}

function say(text, replyTo = conversation?.seq ?? 0, files = []) {
  outbox.add(conversation?.id ?? null, { text, reply_to: replyTo, files });
  conversation?.sendNext();
  draw();
  composer.focus();
  scrolling.follow();
}

function enter(values, replyTo) {
  outbox.add(conversation.id, { text: "", reply_to: replyTo, values });
  conversation.sendNext();
}

function onEvents(events, areHistory) {
  const erased = events.find(({ data }) => data.erased);
  if (erased) return leaveErased(erased);
  const ofType = (...types) => events.filter((event) => types.includes(event.type));
  const messages = ofType("message");
  const said = ofType("message", "notice");
  tracker.update(ofType("case").map((event) => event.data));
  setLanguage(messages.findLast((message) => message.data.language)?.data.language);
  transcript.append(events, conversation.id);
  offerReplies(ofType("message", "notice", "form"), areHistory);
  if (!said.length) return;
  const latest = said.at(-1);
  composer.addressTo(isEnquiry(latest) ? latest.data.name : conversation.person?.name);
  sidebar.note(conversation.id, said);
  if (host) widget.note(conversation.id, messages);
  const news = areHistory ? [] : said.filter((event) => event.author !== "customer");
  news.forEach(announcer.announce);
  if (news.length) scrolling.pointToNews();
}

function offerReplies(events, areHistory) {
  const objections = events.filter(({ type, data }) => type === "form" && data.about);
  const latest = events.findLast((event) => !objections.includes(event));
  if (!areHistory) objections.forEach(replies.objectInForm);
  if (latest?.data.form) replies.offerForm(latest, enter);
  else if (latest) replies.offer(latest, say);
}

function onLive() {
  if (conversation.seq === 0) adoptLanguage(conversation);
  sidebar.others().forEach(outbox.deliverOverHttp);
}

/** A conversation has a language before any reply shows it. */
async function adoptLanguage(asked) {
  const details = await get(`/api/v1/conversations/${asked.id}`).catch(() => ({}));
  if (asked === conversation && conversation.seq === 0) setLanguage(details.language);
}

function isEmpty() {
  return Boolean(conversation?.loaded) && conversation.seq === 0 && !conversation.unsent.length;
}

function draw() {
  const unsent = (conversation?.unsent ?? outbox.waitingIn(null)).filter((message) => !message.values);
  welcome.show(isEmpty() && !showsFarewell);
  transcript.showUnsent(unsent, conversation?.sending);
  replies.show(!unsent.length && !conversation?.person);
  presence.show(conversation ?? {});
}

applyBrand();
setLanguage(browserLanguage());
fitAboveKeyboard();
composer.listen(say);
sidebar.listen({ onOpen: open, onStart: startConversation });
if (setup.demo) demo.listen(say);
if (host) widget.listen();
addEventListener("hashchange", join);
outbox.onChangeInAnotherTab(draw);
session.onOpenInAnotherTab(join);
draw();
join();
