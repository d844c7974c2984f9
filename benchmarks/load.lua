-- wrk's script. Arguments: key, path, one message in how many triggers (0 for none), number of users.

local ordinary = {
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
  sent, shown, refused = 0, 0, 0
end

function request()
  if path == "/healthz" then return wrk.format("GET", path) end
  sent = sent + 1
  local triggers = one_in > 0 and sent % one_in == 0
  local messages = triggers and triggering or ordinary
  -- A prime stride visits every user once, out of order.
  local user = 1 + sent * 7919 % users
  local body = '{"user_id": "%d", "message": "%s", "message_id": "%d-%d", "connected_services": {"gmail": false}}'
  return wrk.format("POST", path, { ["Authorization"] = "Bearer " .. key, ["Content-Type"] = "application/json" },
    body:format(user, messages[sent % #messages + 1], os.time(), sent))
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
