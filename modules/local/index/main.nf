process INDEX {
    label 'process_low'
    container "${task.ext.registry}/rnasift-prepare:${workflow.manifest.version}"
    conda "${moduleDir}/environment.yml"

    input:
    stdin
    path files, stageAs: 'file_?'
    val code

    output:
    path 'index', emit: index, optional: true
    path 'versions.json', emit: versions, optional: true
    path 'refusal.txt', emit: refusal, optional: true

    script:
    """
    index_references.py --cpus ${task.cpus} --outdir index
    """

    stub:
    """
    mkdir index
    echo '{}' > versions.json
    """
}
