-- wrk's script. Arguments: key, path, one message in how many triggers (0 for none), number of users,
-- the kind of chat or a file with a JSON string on each line, and how many were sent before.

local chats = {}
-- About 70 characters on average, as in the public chat that accuracy is measured on.
chats.ordinary = {
  "i was thinking of repainting the hallway but can't decide between two shades of blue",
  "could you explain the difference between a comet and an asteroid in simple words",
  "my sourdough came out really dense again, do you think the starter is too young?",
  "we watched that documentary about octopuses and now the kids want one as a pet",
  "what's a good way to learn the guitar if i only have twenty minutes a day",
  "can you rewrite this so it sounds friendlier: the report is late and needs fixing",
  "the neighbours got a new puppy and it barks at every single pigeon in the garden",
  "is it better to water tomatoes in the morning or in the evening",
  "haha yeah that's exactly what my brother said when he saw it",
  "give me three name ideas for a small bakery that also sells coffee",
  "how long does cooked rice keep in the fridge before it goes off",
  "that makes sense, but why does the second formula use a square root?",
  "just got back from the market and the strawberries were huge this week",
  "which is the longer river, the nile or the amazon, and by how much",
  "ok and how would that change if i used butter instead of olive oil",
  "the new season starts slowly but the last two episodes are brilliant",
  "write a short poem about autumn that a six year old could read aloud",
  "does python sort a list in place or does it hand back a new one",
  "wow i had no idea that honey never spoils, that's kind of amazing",
  "so the recipe says to fold in the egg whites gently, but every time i do it the batter goes flat. "
    .. "is there a trick to it, or should i just whisk them for longer?",
  "i finally sorted the garage this weekend and found a box of old records from the seventies. some "
    .. "look warped though, so what's the safest way to clean and flatten them?",
  "can you look over this paragraph and tell me if it flows? the garden was quiet, the light was soft, "
    .. "and somewhere behind the wall a blackbird had started to sing",
  "we're reading a novel for our club and i can't keep the characters apart, they all have three names "
    .. "each. could you list who is who without spoiling the ending?",
  "ok sounds good", "nah not really", "lol same", "good morning!", "did you see the game last night?",
  "what is 15% of 240",
}
-- About 30.
chats.terse = {
  "haha that is so true", "what should i cook tonight", "ok sounds good", "did you see the game last night?",
  "can you explain how compound interest works", "good morning!", "my cat knocked the plant over again lol",
  "what's the weather like on saturday", "thanks, that helped a lot", "tell me a joke about penguins",
  "how do i get a coffee stain out of a white shirt", "nah not really", "who wrote the old man and the sea",
  "i finished that book yesterday and the ending was wild", "can you make this sentence sound more formal",
  "lol same", "what is 15% of 240", "we painted the kitchen green and it looks great", "talk later",
}
local triggering = { "planning a vacation to italy", "can we split the bill for dinner", "am i busy tomorrow?" }
local threads = {}

function setup(thread) table.insert(threads, thread) end

function init(args)
  key, path, one_in, users = args[1], args[2], tonumber(args[3]), tonumber(args[4])
  chat = chats[args[5]]
  if not chat then
    chat = {}
    for line in io.lines(args[5]) do table.insert(chat, line:sub(2, -2)) end
  end
  first = tonumber(args[6])
  sent, shown, refused = 0, 0, 0
end

function request()
  sent = sent + 1
  local triggers = one_in > 0 and sent % one_in == 0
  local messages = triggers and triggering or chat
  -- A prime stride visits every user once, out of order.
  local user = 1 + (first + sent) * 7919 % users
  local body = '{"user_id": "%d", "message": "%s", "message_id": "%d-%d", "connected_services": {"gmail": false}}'
  return wrk.format("POST", path, { ["Authorization"] = "Bearer " .. key, ["Content-Type"] = "application/json" },
    body:format(user, messages[(first + sent) % #messages + 1], os.time(), sent))
end

function response(status, headers, body)
  if status ~= 200 then refused = refused + 1 end
  if body:find('"reason":"shown"', 1, true) then shown = shown + 1 end
end

function done(summary, latency)
  local errors = summary.errors
  print(('{"requests": %d, "seconds": %f, "shown": %d, "refused": %d, "lost": %d, "p50_ms": %f, "p99_ms": %f}'):format(
    summary.requests, summary.duration / 1e6, threads[1]:get("shown"),
    threads[1]:get("refused"), errors.connect + errors.read + errors.write + errors.timeout,
    latency:percentile(50) / 1e3, latency:percentile(99) / 1e3))
end
