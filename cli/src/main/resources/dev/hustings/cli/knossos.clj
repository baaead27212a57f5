;; Prints Knossos's verdict on a history.edn. Arguments: FILE MODEL TUPLES? INITIAL TIMEOUT-MS.
(require '[clojure.edn :as edn]
         '[clojure.java.io :as io]
         '[knossos.competition :as competition]
         '[knossos.model :as model])

(defn finish [verdict]
  (println (str "\nverdict " verdict))
  (System/exit 0))

(defn real
  "Knossos lets a read of nil match anything, so nil becomes a value of its own."
  [value]
  (if (nil? value) ::nil value))

(defn translate
  "The value of an operation as Knossos wants it. A nil stays where nothing was observed."
  [{:keys [f value]} {type :type, result :value}]
  (let [ok? (= :ok type)]
    (case f
      :read  (when ok? (real result))
      :write (real value)
      :cas   (mapv real value)
      :txn   (vec (for [[step k v] (if ok? result value)]
                    (if (#{"read" "r"} step)
                      [:read [k] (when ok? (real v))]
                      [:write [k] (real v)])))
      nil)))

(defn calls
  "Each operation's invocation and completion, in their places. A process of its own lets a crashed one stay open."
  [history tuples?]
  (let [untuple (fn [op] (if tuples? (assoc op :key (first (:value op)) :value (second (:value op))) op))
        entry   (fn [call end op] {:index   (:index op)
                                   :type    (:type op)
                                   :process (:index call)
                                   :key     (:key call)
                                   :f       (:f call)
                                   :value   (translate call end)})]
    (->> (remove #(= :nemesis (:process %)) history)
         (map untuple)
         (group-by :process)
         (mapcat #(partition-all 2 (val %)))
         (mapcat (fn [[call end :as ops]] (map #(entry call end %) ops)))
         (sort-by :index))))

(defn start [name initial ops]
  (case name
    "register"       (model/register (real initial))
    "cas-register"   (model/cas-register (real initial))
    "mutex"          (assoc (model/mutex) :locked? (= "held" initial))
    "multi-register" (model/multi-register
                       (into {} (for [[_ [k]] (mapcat :value ops)]
                                  [[k] (real (if (map? initial) (get initial k) initial))])))))

(let [[file name tuples? initial timeout] *command-line-args*]
  ;; Standard input closes when the parent dies.
  (future (.read System/in) (System/exit 1))
  (future (Thread/sleep (Long/parseLong timeout)) (finish "unknown"))
  (try
    (let [history  (with-open [in (io/reader file :encoding "UTF-8")] (mapv edn/read-string (line-seq in)))
          verdicts (for [ops (vals (group-by :key (calls history (= "true" tuples?))))]
                     (:valid? (competition/analysis (start name (edn/read-string initial) ops)
                                                    (mapv #(dissoc % :key :index) ops))))]
      (finish (cond (some false? verdicts)  "invalid"
                    (every? true? verdicts) "valid"
                    :else                   "unknown")))
    (catch OutOfMemoryError _ (finish "unknown"))
    (catch Throwable t (.printStackTrace t) (System/exit 1))))
