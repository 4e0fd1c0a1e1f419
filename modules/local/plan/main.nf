process PLAN {
    label 'process_single'
    container "${task.ext.registry}/rnasift-score:${workflow.manifest.version}"
    conda "${moduleDir}/environment.yml"

    input:
    stdin
    path files, stageAs: 'file_?'
    val code

    output:
    path 'plan.json', emit: plan, optional: true
    path 'refusal.txt', emit: refusal, optional: true

    script:
    """
    plan_run.py --cpus ${task.cpus} --out plan.json
    """

    stub:
    def none = [request: [:], files: [:]]
    def any_file = workflow.scriptFile.toUriString()
    def plan = [
        samples: [[name: 'sample', file: any_file]],
        claims: [],
        index: none,
        prepare: none,
        features: [family: [request: [:], feature_file: any_file]],
        score: none,
        publish_features: false,
        report: [:],
        about: [versions: [:]],
        families: [family: [training: none, features: [:]]],
        evaluations: [],
        assemble: [:],
    ]
    """
    echo '${groovy.json.JsonOutput.toJson(plan)}' > plan.json
    """
}
